package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.argocd.ArgoPublisher;
import java.util.ArrayList;
import java.util.List;

/** Stage 6: publishes the changed manifests as Argo CD objects, if the repository has an ArgoCD resource. */
record PublishOutput(TranslationContext context) {

    /** Returns the warnings, which are not errors and are not stored. */
    List<String> run() {
        var notes = new ArrayList<String>();
        ArgoPublisher.publishChanges(context.state(), context.options().fullRender(), notes::add);
        return List.copyOf(notes);
    }
}

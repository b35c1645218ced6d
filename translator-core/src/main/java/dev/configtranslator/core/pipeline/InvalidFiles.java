package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ProblemHistory;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Collects the findings of source files as one {@link Problem} per file. */
final class InvalidFiles {
    private final ProblemHistory problemHistory;
    private final SortedMap<String, Problem> problemsByPath;

    InvalidFiles(ProblemHistory problemHistory, Map<String, Problem> initialProblemsByPath) {
        this.problemHistory = problemHistory;
        problemsByPath = new TreeMap<>(initialProblemsByPath);
    }

    boolean contains(FileInfo file) {
        return problemsByPath.containsKey(file.path());
    }

    void reportFinding(FileInfo file, Finding finding) {
        Problem problem = problemsByPath.get(file.path());
        var findings = new ArrayList<>(problem == null ? List.<Finding>of() : problem.findings());
        if (findings.size() < Problem.MAX_FINDINGS && !findings.contains(finding)) {
            findings.add(finding);
            problemsByPath.put(
                    file.path(),
                    problemHistory.createProblem(
                            Problem.Kind.INVALID_FILE, file.path(), file.path(), findings, file.hash()));
        }
    }

    /** Returns the problems by path. */
    Map<String, Problem> getProblems() {
        return Collections.unmodifiableMap(problemsByPath);
    }
}

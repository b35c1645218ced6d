package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.findExecutable;
import static dev.configtranslator.fixtures.LoopbackPorts.findUnusedPort;
import static dev.configtranslator.fixtures.Unchecked.callUnchecked;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.fixtures.Polling;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * A real Kubernetes API server with RBAC: local processes if {@code kube-apiserver} is on the PATH, otherwise a
 * container. It runs no pods.
 */
final class KubernetesApiServer implements AutoCloseable {
    private static final String ADMIN_TOKEN = UUID.randomUUID().toString();
    private static final int CONTAINER_PORT = 6443;

    final KubernetesClient adminClient;
    private final Path directory;
    private final Deque<Process> processes = new ArrayDeque<>();
    private final String serverUrl;
    private final Path caCertificateFile;
    private GenericContainer<?> container;

    KubernetesApiServer(Path directory) throws Exception {
        this.directory = directory;
        caCertificateFile = directory.resolve("certs/apiserver.crt");
        Files.createDirectories(caCertificateFile.getParent());
        Path tokenFile =
                Files.writeString(directory.resolve("tokens.csv"), ADMIN_TOKEN + ",admin,admin,system:masters\n");
        try {
            serverUrl = findExecutable("kube-apiserver").isPresent()
                    ? startLocalProcesses(tokenFile)
                    : startContainer(tokenFile);
            Polling.waitUntil(this::readLog, () -> caCertificateFile.toFile().length() > 0);
            adminClient = createClient("default", ADMIN_TOKEN);
            Polling.waitUntil(this::readLog, () -> {
                try {
                    return "ok".equals(adminClient.raw("/readyz"));
                } catch (KubernetesClientException _) {
                    return false;
                }
            });
        } catch (Exception | AssertionError e) {
            stopServer();
            throw e;
        }
    }

    private String startLocalProcesses(Path tokenFile) throws Exception {
        byte[] privateKey = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        Files.writeString(
                directory.resolve("accounts.key"),
                "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(privateKey)
                        + "\n-----END PRIVATE KEY-----\n");
        String etcdClientUrl = "http://127.0.0.1:" + findUnusedPort();
        String etcdPeerUrl = "http://127.0.0.1:" + findUnusedPort();
        int port = findUnusedPort();
        startProcess(
                "etcd",
                "--data-dir=etcd",
                "--listen-client-urls=" + etcdClientUrl,
                "--advertise-client-urls=" + etcdClientUrl,
                "--listen-peer-urls=" + etcdPeerUrl,
                "--initial-advertise-peer-urls=" + etcdPeerUrl,
                "--initial-cluster=default=" + etcdPeerUrl);
        startProcess(
                "kube-apiserver",
                "--etcd-servers=" + etcdClientUrl,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                "--endpoint-reconciler-type=none",
                "--cert-dir=certs",
                "--token-auth-file=" + tokenFile,
                "--authorization-mode=RBAC",
                "--service-account-key-file=accounts.key",
                "--service-account-signing-key-file=accounts.key",
                "--service-account-issuer=https://localhost",
                "--service-cluster-ip-range=10.0.0.0/24");
        return "https://127.0.0.1:" + port;
    }

    private void startProcess(String... command) throws IOException {
        processes.push(new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        directory.resolve("kube.log").toFile()))
                .start());
    }

    private String startContainer(Path tokenFile) {
        container = new GenericContainer<>("rancher/k3s:v1.34.3-k3s1")
                .withPrivilegedMode(true)
                .withCopyFileToContainer(org.testcontainers.utility.MountableFile.forHostPath(tokenFile), "/tokens.csv")
                .withExposedPorts(CONTAINER_PORT);
        container
                .withCommand(
                        "server",
                        "--disable-agent",
                        "--tls-san=" + container.getHost(),
                        "--kube-apiserver-arg=token-auth-file=/tokens.csv")
                .start();
        container.copyFileFromContainer("/var/lib/rancher/k3s/server/tls/server-ca.crt", caCertificateFile.toString());
        return "https://" + container.getHost() + ":" + container.getMappedPort(CONTAINER_PORT);
    }

    private String readLog() {
        return container != null
                ? container.getLogs()
                : callUnchecked(() -> Files.readString(directory.resolve("kube.log")));
    }

    /** Creates a namespace that enforces the {@code restricted} Pod Security Standard. */
    void createNamespace(String name) {
        adminClient
                .resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .addToLabels("pod-security.kubernetes.io/enforce", "restricted")
                        .endMetadata()
                        .build())
                .create();
    }

    Path writeKubeconfig(String namespace, String token) {
        record Cluster(
                String server,
                @JsonProperty("certificate-authority") String caFile) {}
        record NamedCluster(String name, Cluster cluster) {}
        record User(String token) {}
        record NamedUser(String name, User user) {}
        record Context(String cluster, String user, String namespace) {}
        record NamedContext(String name, Context context) {}
        record Kubeconfig(
                String apiVersion,
                String kind,
                @JsonProperty("current-context") String currentContext,
                List<NamedCluster> clusters,
                List<NamedUser> users,
                List<NamedContext> contexts) {}

        Path file = directory.resolve(UUID.randomUUID() + ".yaml");
        YAMLMapper.shared()
                .writeValue(
                        file,
                        new Kubeconfig(
                                "v1",
                                "Config",
                                "test",
                                List.of(new NamedCluster("test", new Cluster(serverUrl, caCertificateFile.toString()))),
                                List.of(new NamedUser("test", new User(token))),
                                List.of(new NamedContext("test", new Context("test", "test", namespace)))));
        return file;
    }

    Path writeKubeconfig(String namespace) {
        return writeKubeconfig(namespace, ADMIN_TOKEN);
    }

    KubernetesClient createClient(String namespace, String token) {
        Config config = Config.fromKubeconfig(writeKubeconfig(namespace, token).toFile());
        config.setRequestRetryBackoffLimit(0);
        config.setNoProxy(new String[] {"127.0.0.1", "localhost"});
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    String requestToken(String namespace, String serviceAccount) {
        return adminClient
                .serviceAccounts()
                .inNamespace(namespace)
                .withName(serviceAccount)
                .tokenRequest()
                .getStatus()
                .getToken();
    }

    /** Applies {@code yaml} from its text, as Argo CD would, with strict validation that rejects unknown fields. */
    void applyManifest(String yaml) {
        adminClient
                .resource(adminClient.getKubernetesSerialization().unmarshal(yaml, GenericKubernetesResource.class))
                .fieldValidation(FieldValidateable.Validation.STRICT)
                .serverSideApply();
    }

    @Override
    public void close() {
        try (adminClient) {
            stopServer();
        }
    }

    private void stopServer() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        if (container != null) {
            container.stop();
        }
    }
}

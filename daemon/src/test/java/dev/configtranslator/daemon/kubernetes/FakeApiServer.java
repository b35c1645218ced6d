package dev.configtranslator.daemon.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.TreeMap;

/** A Kubernetes API on loopback that gets, lists, creates and updates objects, and checks their resourceVersion. */
final class FakeApiServer implements AutoCloseable {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    private final Map<String, GenericKubernetesResource> objectsByPath = new TreeMap<>();
    private final HttpServer server;
    private final KubernetesClient client;
    private int lastResourceVersion;

    FakeApiServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0, "/", this::handleRequest);
        server.start();
        Config config = Config.empty();
        config.setMasterUrl("http://127.0.0.1:" + server.getAddress().getPort() + "/");
        config.setNamespace("test");
        config.setRequestRetryBackoffLimit(0);
        client = new KubernetesClientBuilder().withConfig(config).build();
    }

    KubernetesConnection createConnection() {
        return new KubernetesConnection(client);
    }

    private synchronized void handleRequest(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (!exchange.getRequestMethod().equals("GET")) {
            writeObject(exchange, path);
        } else if (objectsByPath.containsKey(path)) {
            sendResponse(exchange, HttpURLConnection.HTTP_OK, objectsByPath.get(path));
        } else if (path.endsWith("/leases")) {
            sendResponse(
                    exchange,
                    HttpURLConnection.HTTP_OK,
                    Map.of(
                            "items",
                            Maps.filterKeys(objectsByPath, key -> key.startsWith(path))
                                    .values()));
        } else {
            sendResponse(exchange, HttpURLConnection.HTTP_NOT_FOUND, Map.of());
        }
    }

    private void writeObject(HttpExchange exchange, String requestPath) throws IOException {
        var object = SERIALIZATION.unmarshal(exchange.getRequestBody(), GenericKubernetesResource.class);
        String path = exchange.getRequestMethod().equals("POST")
                ? requestPath + "/" + object.getMetadata().getName()
                : requestPath;
        GenericKubernetesResource storedObject = objectsByPath.get(path);
        if (storedObject != null
                && !storedObject
                        .getMetadata()
                        .getResourceVersion()
                        .equals(object.getMetadata().getResourceVersion())) {
            sendResponse(exchange, HttpURLConnection.HTTP_CONFLICT, Map.of());
            return;
        }
        object.getMetadata().setResourceVersion(Integer.toString(++lastResourceVersion));
        objectsByPath.put(path, object);
        sendResponse(exchange, HttpURLConnection.HTTP_OK, object);
    }

    private static void sendResponse(HttpExchange exchange, int statusCode, Object body) throws IOException {
        try (exchange) {
            byte[] bytes = SERIALIZATION.asJson(body).getBytes(UTF_8);
            exchange.sendResponseHeaders(statusCode, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        client.close();
        server.stop(0);
    }
}

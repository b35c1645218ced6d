package dev.configtranslator.simulator.gnmi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.gnmiproto.gNMIGrpc;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafDefinition;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.SchemaRules;
import dev.configtranslator.model.yang.YangFiles;
import dev.configtranslator.model.yang.YangParser;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verifies the simulator against known IOS XR behavior, over gRPC. */
class SimulatorTest {
    private static final Schema SCHEMA = YangParser.parse(
            YangFiles.fromDirectory(Path.of(System.getProperty("project.root"), "test-fixtures/yang")),
            new SchemaRules() {
                @Override
                public String getCacheKey() {
                    return "lab";
                }

                @Override
                public Set<SchemaNode.Trait> inferTraits(LeafDefinition leaf) {
                    return Set.of();
                }
            });
    private static final InetSocketAddress EPHEMERAL_ADDRESS = new InetSocketAddress("127.0.0.1", 0);
    private static final String PORT_PATH = "lab:/ports/port[name=Gi0/0/0/1]";

    @TempDir
    Path directory;

    private SimulatorServer server;
    private ManagedChannel channel;
    private gNMIGrpc.gNMIBlockingStub stub;

    @BeforeEach
    void startServer() {
        server = new SimulatorServer(
                new SimulatedDevice("edge01", SCHEMA, directory.resolve("edge01.json")),
                EPHEMERAL_ADDRESS,
                null,
                new AuthenticationInterceptor("admin", "secret"));
        channel = Grpc.newChannelBuilderForAddress("127.0.0.1", server.getPort(), InsecureChannelCredentials.create())
                .build();
        stub = createAuthenticatedStub(channel, "secret");
    }

    @AfterEach
    void stopServer() {
        channel.shutdownNow();
        server.close();
    }

    private static gNMIGrpc.gNMIBlockingStub createAuthenticatedStub(ManagedChannel channel, String password) {
        var headers = new Metadata();
        headers.put(Metadata.Key.of("username", Metadata.ASCII_STRING_MARSHALLER), "admin");
        headers.put(Metadata.Key.of("password", Metadata.ASCII_STRING_MARSHALLER), password);
        return gNMIGrpc.newBlockingStub(channel).withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    private static Gnmi.Path parsePath(String text) {
        UnresolvedPath parsedPath = UnresolvedPath.parse(text);
        var path = Gnmi.Path.newBuilder().setOrigin(parsedPath.origin());
        parsedPath
                .steps()
                .forEach(step -> path.addElem(
                        Gnmi.PathElem.newBuilder().setName(step.name()).putAllKey(step.keys())));
        return path.build();
    }

    private static Gnmi.Update createUpdate(String path, String json) {
        return Gnmi.Update.newBuilder()
                .setPath(parsePath(path))
                .setVal(Gnmi.TypedValue.newBuilder().setJsonIetfVal(ByteString.copyFromUtf8(json.replace('\'', '"'))))
                .build();
    }

    private Gnmi.SetResponse sendUpdate(String path, String json) {
        return stub.set(
                Gnmi.SetRequest.newBuilder().addUpdate(createUpdate(path, json)).build());
    }

    private static Gnmi.GetRequest.Builder createGetRequest(String path) {
        return Gnmi.GetRequest.newBuilder().addPath(parsePath(path)).setEncoding(Gnmi.Encoding.JSON_IETF);
    }

    private List<String> getValues(String path) {
        return stub.get(createGetRequest(path).build()).getNotification(0).getUpdateList().stream()
                .map(update -> update.getVal().getJsonIetfVal().toStringUtf8().replace('"', '\''))
                .toList();
    }

    @Test
    void resolvesModuleAndCiscoNativeOriginsToSameData() {
        Gnmi.SetResponse response =
                sendUpdate(PORT_PATH, "{'vlan': '200', 'octets': '5', 'lab-extra:optics': {'wavelength': 850}}");

        assertThat(response.getResponse(0).getOp()).isEqualTo(Gnmi.UpdateResult.Operation.UPDATE);
        assertThat(response.getResponse(0).hasMessage()).isTrue();
        assertThat(getValues("cisco_native:/lab:ports"))
                .containsExactly(
                        "{'port':[{'name':'Gi0/0/0/1','vlan':200,'octets':'5','lab-extra:optics':{'wavelength':850}}]}");
        assertThat(getValues(PORT_PATH + "/lab-extra:optics/wavelength")).containsExactly("850");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /                            | {'lab:ports': {}}                 | ABORTED: gNMI: set-request update: operation-not-supported
            lab:/                        | {'ports': {}}                     | the root path cannot be set
            /lab:ports                   | {}                                | unknown-element
            /ports                       | {}                                | unknown-element
            cisco_native:/ports          | {}                                | unknown-element
            lab:/ports/port[name=a]      | {'optics': {}}                    | unknown-element: optics
            lab:/ports/port[name=a]      | {'vlan': 5000}                    | invalid-value
            lab:/ports/port[name=a]      | {'note': 5}                       | invalid-value
            lab:/ports/port[name=a]      | {'up': 'true'}                    | invalid-value
            lab:/ports/port[name=a]      | {'shut': {}}                      | invalid-value
            lab:/ports/port[name=a]      | {'octets': 5}                     | invalid-value
            lab:/ports/port[name=a]      | {'name': 'b'}                     | differs from the path
            lab:/ports/port[name=a]      | {'speed': 1}                      | not configuration
            lab:/ports/port[name=a]      | {'dhcp': [null], 'static': {}}    | another case
            lab:/ports/port[name=a]/note | bare                              | malformed-message
            lab:/ports/port              | {'name': 'a'}                     | missing-element
            lab:/ports                   | {'port': {'name': 'a'}}           | must be an array
            lab:/ports                   | {'port': [{'name': 'a'}, {'name': 'a'}]} | data-exists
            lab:/ports/port[name=a]      | {'shaper': {'burst': 1}}          | INTERNAL: gNMI commit-request: operation-failed: Subsystem(1), Code(1): the mandatory leaf rate is missing: lab:ports/port[name = 'a']/shaper
            """)
    void rejectsEntireSetWhenOneOperationIsInvalid(String path, String json, String expectedMessage) {
        sendUpdate(PORT_PATH, "{'note': 'before'}");
        var request = Gnmi.SetRequest.newBuilder()
                .addUpdate(createUpdate(PORT_PATH + "/note", "'after'"))
                .addUpdate(createUpdate(path, json));

        assertThatThrownBy(() -> stub.set(request.build())).hasMessageContaining(expectedMessage);
        assertThat(getValues("lab:/ports")).containsExactly("{'port':[{'name':'Gi0/0/0/1','note':'before'}]}");
    }

    @Test
    void rejectsEncodingsOtherThanJsonIetf() {
        var stringUpdate = Gnmi.Update.newBuilder()
                .setPath(parsePath(PORT_PATH + "/note"))
                .setVal(Gnmi.TypedValue.newBuilder().setStringVal("x"));

        assertThatThrownBy(() -> stub.set(
                        Gnmi.SetRequest.newBuilder().addUpdate(stringUpdate).build()))
                .hasMessageContaining("not supported val type: 1");
        assertThatThrownBy(() ->
                        stub.get(createGetRequest(PORT_PATH).clearEncoding().build()))
                .hasMessageStartingWith("UNIMPLEMENTED");
    }

    @Test
    void rejectsRequestWithAbsentPathUnknownPathOrMismatchedOrigin() {
        sendUpdate(PORT_PATH, "{}");

        assertThatThrownBy(() -> stub.get(createGetRequest(PORT_PATH)
                        .addPath(parsePath("lab:/filter"))
                        .build()))
                .hasMessage("NOT_FOUND: Requested element(s) not found: 'lab:filter'");
        assertThatThrownBy(() -> getValues("lab:/nothing")).hasMessageStartingWith("NOT_FOUND");
        assertThatThrownBy(() -> stub.set(Gnmi.SetRequest.newBuilder()
                        .addDelete(parsePath(PORT_PATH + "/note"))
                        .build()))
                .hasMessageContaining("data-missing");
        assertThatThrownBy(() -> stub.get(createGetRequest(PORT_PATH)
                        .setPrefix(Gnmi.Path.getDefaultInstance())
                        .build()))
                .hasMessageContaining("prefix and path origins do not match");
    }

    @Test
    void returnsOneUpdatePerListEntryAndEmptyObjectForKeyOnlyEntry() {
        sendUpdate("lab:/ports", "{'port': [{'name': 'a'}, {'name': 'b', 'up': true}]}");

        assertThat(getValues("lab:/ports/port")).containsExactly("{}", "{'name':'b','up':true}");
        assertThat(stub.get(createGetRequest("lab:/ports/port").build())
                        .getNotification(0)
                        .getUpdate(1)
                        .getPath())
                .isEqualTo(parsePath("lab:/ports/port[name=b]"));
    }

    @Test
    void appliesDeletesThenReplacesThenUpdates() {
        sendUpdate(
                "lab:/ports",
                "{'port': [{'name': 'a', 'note': 'x'}, {'name': 'b', 'note': 'x', 'dhcp': [null], 'tags': ['t']}, {'name': 'c', 'note': 'x'}]}");
        stub.set(Gnmi.SetRequest.newBuilder()
                .addUpdate(createUpdate("lab:/ports/port[name=a]/up", "true"))
                .addUpdate(createUpdate("lab:/ports/port[name=b]", "{'static': {'address': 'y'}, 'tags': ['u']}"))
                .addReplace(createUpdate("lab:/ports/port[name=c]", "{'up': false}"))
                .addDelete(parsePath("lab:/ports/port[name=a]"))
                .build());

        assertThat(getValues("lab:/ports/port"))
                .containsExactly(
                        "{'name':'b','note':'x','tags':['t','u'],'static':{'address':'y'}}",
                        "{'name':'c','up':false}",
                        "{'name':'a','up':true}");
    }

    @Test
    void writesStateFileBeforeResponseAndLoadsItAtStartup() throws IOException {
        sendUpdate(PORT_PATH, "{'note': 'kept'}");
        Path file = directory.resolve("edge01.json");
        assertThat(Json.write(new SimulatedDevice("again", SCHEMA, file)
                        .getRunningConfig()
                        .toJson()))
                .contains("\"lab:ports\"", "kept");

        stub.set(Gnmi.SetRequest.newBuilder()
                .addDelete(parsePath("lab:/ports/port"))
                .build());
        assertThat(Files.readString(file)).isEqualTo("{}\n");
    }

    @Test
    void reportsHostname() {
        assertThat(getValues("Cisco-IOS-XR-shellutil-oper:/system-time/uptime/host-name"))
                .containsExactly("'edge01'");
    }

    @Test
    void rejectsCallsWithoutValidCredentials() {
        assertThatThrownBy(() -> createAuthenticatedStub(channel, "wrong")
                        .capabilities(Gnmi.CapabilityRequest.getDefaultInstance()))
                .hasMessageStartingWith("UNAUTHENTICATED");
        assertThatThrownBy(() -> gNMIGrpc.newBlockingStub(channel)
                        .get(createGetRequest(PORT_PATH).build()))
                .hasMessageStartingWith("UNAUTHENTICATED");
    }

    @Test
    void servesCertificateValidOnlyForDefaultServerName() throws IOException {
        SelfSignedCertificate certificate = SelfSignedCertificate.loadOrCreate(directory);
        var channelCredentials = TlsChannelCredentials.newBuilder()
                .trustManager(certificate.certificate().toFile())
                .build();
        try (var tlsServer = new SimulatorServer(server.getDevice(), EPHEMERAL_ADDRESS, certificate)) {
            ManagedChannel channelByName = Grpc.newChannelBuilderForAddress(
                            "127.0.0.1", tlsServer.getPort(), channelCredentials)
                    .overrideAuthority("ems.cisco.com")
                    .build();
            ManagedChannel channelByAddress = Grpc.newChannelBuilderForAddress(
                            "127.0.0.1", tlsServer.getPort(), channelCredentials)
                    .build();

            assertThat(createAuthenticatedStub(channelByName, "")
                            .capabilities(Gnmi.CapabilityRequest.getDefaultInstance())
                            .getSupportedEncodingsList())
                    .containsExactly(Gnmi.Encoding.JSON_IETF);
            assertThatThrownBy(() -> createAuthenticatedStub(channelByAddress, "")
                            .capabilities(Gnmi.CapabilityRequest.getDefaultInstance()))
                    .hasMessageStartingWith("UNAVAILABLE");
            channelByName.shutdownNow();
            channelByAddress.shutdownNow();
        }
    }
}

package dev.configtranslator.simulator.gnmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.file.AtomicFile;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.jspecify.annotations.Nullable;

/** A certificate like the IOS XR default: self-signed, for ems.cisco.com, with no IP address. */
public record SelfSignedCertificate(
        Path certificate, Path key, @Nullable Path clientCa) {
    public static final String SERVER_NAME = "ems.cisco.com";

    private static final Duration VALIDITY_PERIOD = Duration.ofDays(3650);

    /**
     * Returns the certificate in {@code directory}, creating it if absent, so that clients can pin it across restarts.
     */
    public static SelfSignedCertificate loadOrCreate(Path directory) {
        var files = new SelfSignedCertificate(directory.resolve("ems.pem"), directory.resolve("ems.key"), null);
        try {
            if (!Files.exists(files.certificate) || !Files.exists(files.key)) {
                files.generateFiles();
            }
            return files;
        } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
            throw new EnvironmentException("cannot create a certificate in " + directory, e);
        }
    }

    /**
     * Returns a copy that, like tls-mutual, requires client certificates signed by {@code authority}, unless that is
     * null.
     */
    public SelfSignedCertificate withClientCa(@Nullable Path authority) {
        return new SelfSignedCertificate(certificate, key, authority);
    }

    private void generateFiles() throws IOException, GeneralSecurityException, OperatorCreationException {
        var generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair keyPair = generator.generateKeyPair();
        var name = new X500Name("CN=" + SERVER_NAME);
        Instant now = Instant.now();
        var signedCertificate = new JcaX509v3CertificateBuilder(
                        name,
                        BigInteger.valueOf(now.toEpochMilli()),
                        Date.from(now.minus(Duration.ofDays(1))),
                        Date.from(now.plus(VALIDITY_PERIOD)),
                        name,
                        keyPair.getPublic())
                .addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.dNSName, SERVER_NAME)))
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keyPair.getPrivate()));
        writePem(key, new JcaPKCS8Generator(keyPair.getPrivate(), null));
        writePem(certificate, signedCertificate);
    }

    private static void writePem(Path file, Object content) throws IOException {
        var text = new StringWriter();
        try (var pem = new JcaPEMWriter(text)) {
            pem.writeObject(content);
        }
        AtomicFile.write(file, text.toString().getBytes(UTF_8));
    }
}

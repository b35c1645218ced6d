<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.configtranslator</groupId>
    <artifactId>config-translator</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>simulator</artifactId>
  <description>Simulated Cisco IOS XR routers</description>

  <dependencies>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>model</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty-shaded</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>gnmi-proto</artifactId>
    </dependency>
  </dependencies>
</project>

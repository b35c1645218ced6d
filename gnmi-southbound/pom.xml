<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.configtranslator</groupId>
    <artifactId>config-translator</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>gnmi-southbound</artifactId>
  <description>The gNMI driver</description>

  <dependencies>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>device</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty-shaded</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.failsafe</groupId>
      <artifactId>failsafe</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>gnmi-proto</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>test-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

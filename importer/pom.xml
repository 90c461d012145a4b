<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>electsim</groupId>
    <artifactId>electsim-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>importer</artifactId>
  <description>Makes a scenario from a real cluster's configuration and measurements.</description>

  <dependencies>
    <dependency>
      <groupId>electsim</groupId>
      <artifactId>scenarios</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <version>2.5</version>
    </dependency>
    <!-- Only its parser is used, and not Terraform's functions, which need the rest. -->
    <dependency>
      <groupId>com.bertramlabs.plugins</groupId>
      <artifactId>hcl4j</artifactId>
      <version>0.9.8</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- hcl4j would log what it cannot parse, which may be a password. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would be imported with it. -->
  <groupId>dev.podsim</groupId>
  <artifactId>podsim-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <description>One version for all of podsim's modules</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.podsim</groupId>
        <artifactId>sim-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.podsim</groupId>
        <artifactId>sim-scenarios</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.podsim</groupId>
        <artifactId>sim-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.podsim</groupId>
        <artifactId>sim-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.podsim</groupId>
        <artifactId>sim-fabric8</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.podsim</groupId>
        <artifactId>sim-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- So that `mvn spotless:apply` at the root finds its plugin in every module. -->
  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>

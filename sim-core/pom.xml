<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.podsim</groupId>
    <artifactId>podsim-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sim-core</artifactId>
  <description>The simulator and its Java API</description>

  <properties>
    <!-- Its models are those of Kubernetes 1.34. -->
    <fabric8.version>7.5.2</fabric8.version>
    <schema.generator>${project.basedir}/src/build/java/dev/podsim/build/SchemaGenerator.java</schema.generator>
    <schema.table>${project.build.outputDirectory}/dev/podsim/api/schema/fields.txt</schema.table>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
    </dependency>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <!-- It is used only if a provider is there, which brings it along. -->
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Generates the table of Kubernetes' fields. Only this plugin depends on fabric8's models. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>schema</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:unless="ant:unless">
                <uptodate property="schema.fresh" targetfile="${schema.table}">
                  <srcresources>
                    <file file="${schema.generator}"/>
                    <file file="${project.basedir}/pom.xml"/>
                  </srcresources>
                </uptodate>
                <java unless:set="schema.fresh" sourcefile="${schema.generator}" classpathref="maven.plugin.classpath"
                      fork="true" failonerror="true">
                  <arg file="${schema.table}"/>
                </java>
              </target>
            </configuration>
          </execution>
        </executions>
        <dependencies>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-admissionregistration</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-apps</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-autoscaling</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-batch</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-certificates</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-coordination</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-core</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-discovery</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-events</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-flowcontrol</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-networking</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-node</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-policy</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-rbac</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-resource</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-scheduling</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
          <dependency>
            <groupId>io.fabric8</groupId>
            <artifactId>kubernetes-model-storageclass</artifactId>
            <version>${fabric8.version}</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>

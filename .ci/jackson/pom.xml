<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.arrowbic</groupId>
  <artifactId>arrowbic-other-jackson</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <description>The jars of the Jackson that .ci/checks/jackson names in two properties.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>${jackson2}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <!-- Arrow depends on it. -->
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>jackson3</id>
      <activation>
        <property>
          <name>jackson3</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>tools.jackson.core</groupId>
          <artifactId>jackson-databind</artifactId>
          <version>${jackson3}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>

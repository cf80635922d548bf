<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.arrowbic</groupId>
    <artifactId>arrowbic-examples</artifactId>
    <version>0.3.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrowbic-modular</artifactId>
  <name>Arrowbic in a named module</name>
  <description>An application on the module path, and tests of the ways to package Arrowbic.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-unsafe</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

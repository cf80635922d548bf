<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.arrowbic</groupId>
    <artifactId>arrowbic-examples</artifactId>
    <version>0.3.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrowbic-samples</artifactId>
  <name>Arrowbic samples</name>
  <description>Values of every supported type, for the checks against other tools.</description>
</project>

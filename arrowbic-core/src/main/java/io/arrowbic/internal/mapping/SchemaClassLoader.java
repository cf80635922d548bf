package io.arrowbic.internal.mapping;

import io.arrowbic.internal.reflect.Blueprint;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The class loader of one schema's regenerated classes, which are collected with it. */
final class SchemaClassLoader extends ClassLoader implements Blueprint.Source {
  private final Map<String, Class<?>> known = new ConcurrentHashMap<>();
  private final Map<Class<?>, Blueprint> blueprints = new ConcurrentHashMap<>();

  SchemaClassLoader() {
    super("arrowbic", getPlatformClassLoader());
  }

  /** Lets the classes here mention one from another loader, unless its name is taken by another. */
  boolean admit(Class<?> type) {
    return type.isPrimitive() || known.computeIfAbsent(type.getName(), name -> type) == type;
  }

  Class<?> define(String name, byte[] bytes) {
    return defineClass(name, bytes, 0, bytes.length);
  }

  void describe(Class<?> type, Blueprint blueprint) {
    blueprints.put(type, blueprint);
  }

  void redescribe(BiFunction<Class<?>, Blueprint, Blueprint> change) {
    blueprints.replaceAll(change);
  }

  @Override
  public @Nullable Blueprint blueprint(Class<?> type) {
    return blueprints.get(type);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Class<?> type = known.get(name);
    if (type == null) {
      throw new ClassNotFoundException(name);
    }
    return type;
  }
}

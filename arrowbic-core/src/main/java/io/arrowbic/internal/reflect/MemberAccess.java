package io.arrowbic.internal.reflect;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** How one value is got from an object, and put into it. Nothing is opened until it is used. */
public interface MemberAccess {
  /** The way to a field's value, which Hibernate may have to load first. */
  static MemberAccess of(Field field) {
    return new OfField(field, HibernateObjects.reader(field).orElse(null));
  }

  /** The field that holds the value, if one does. */
  @Nullable Field field();

  /** The class of the values that pass. */
  Class<?> valueClass();

  MethodHandle getter();

  MethodHandle setter();

  @Nullable Object get(Object owner);

  /** Turns a value into what the field holds, which is what a constructor takes too. */
  default MethodHandle toField() {
    return MethodHandles.identity(valueClass());
  }

  /** Through the field, and not its accessors, which may give something other than the state. */
  record OfField(Field field, @Nullable Method loader) implements MemberAccess {
    public OfField(Field field) {
      this(field, null);
    }

    @Override
    public Class<?> valueClass() {
      return field.getType();
    }

    @Override
    public MethodHandle getter() {
      return loader != null
          ? Reflection.handle(loader)
          : Reflection.call(() -> MethodHandles.lookup().unreflectGetter(Reflection.open(field)));
    }

    @Override
    public MethodHandle setter() {
      return Reflection.call(() -> MethodHandles.lookup().unreflectSetter(Reflection.open(field)));
    }

    @Override
    public @Nullable Object get(Object owner) {
      return Reflection.call(
          () ->
              loader != null
                  ? Reflection.open(loader).invoke(owner)
                  : Reflection.open(field).get(owner));
    }
  }

  /** Through the accessors of a property that stands in for a field which Jackson ignores. */
  record OfMethods(Method read, Method write) implements MemberAccess {
    @Override
    public @Nullable Field field() {
      return null;
    }

    @Override
    public Class<?> valueClass() {
      return read.getReturnType();
    }

    @Override
    public MethodHandle getter() {
      return Reflection.handle(read);
    }

    @Override
    public MethodHandle setter() {
      return MethodHandles.dropReturn(Reflection.handle(write));
    }

    @Override
    public @Nullable Object get(Object owner) {
      return Reflection.call(() -> Reflection.open(read).invoke(owner));
    }
  }
}

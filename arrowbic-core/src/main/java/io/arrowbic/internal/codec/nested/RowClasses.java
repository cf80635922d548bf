package io.arrowbic.internal.codec.nested;

import static net.bytebuddy.jar.asm.Opcodes.*;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.internal.objects.WriteCheck;
import io.arrowbic.internal.util.Unchecked;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import net.bytebuddy.jar.asm.Label;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Generates an encoder and a decoder for a record or a POJO.
 *
 * <p>A loop that all classes share would make an indirect call for each cell. In a class of its
 * own, each call meets one codec and one constant method handle, and the JIT inlines both. The code
 * holds only indices: what a type means stays in its codec, and no name is ever part of it.
 */
public final class RowClasses {
  private static final int THIS = 0;
  private static final int ARGUMENT = 1;
  private static final int MEMBER = 2;
  private static final int OBJECT = 3;

  private RowClasses() {}

  /** A class to write: for each child of the Field, a member's name, getter and codec. */
  public record Writing(
      Class<?> type,
      Field field,
      List<String> names,
      List<MethodHandle> getters,
      List<Codec<Object>> codecs,
      WriteCheck check) {}

  /**
   * A class to read. Its members are the constructor's arguments in order, and then one for each
   * setter.
   */
  public record Reading(
      Class<?> type, List<String> names, MethodHandle constructor, List<MethodHandle> setters) {}

  public static Function<Buffers, Encoder<Object>> encoders(Writing plan) {
    MethodType signature = MethodType.methodType(void.class, Object.class);
    RowClassWriter out =
        new RowClassWriter(RowEncoder.class, Encoder.class, "add", signature, MEMBER);
    out.code.visitVarInsn(ALOAD, THIS);
    out.code.visitVarInsn(ALOAD, ARGUMENT);
    out.call(RowEncoder.class, "begin", MethodType.genericMethodType(1));
    out.code.visitVarInsn(ASTORE, ARGUMENT);
    if (!plan.check().checks().isEmpty()
        || !plan.check().copier().equals(WriteCheck.NONE.copier())) {
      out.loadConstant(RowChecker.generate(plan.type(), plan.check()));
      out.code.visitVarInsn(ALOAD, ARGUMENT);
      out.call(MethodHandle.class, "invokeExact", signature);
    }
    out.beginGuarded();
    for (int i = 0; i < plan.getters().size(); i++) {
      MethodHandle getter = plan.getters().get(i);
      MemberCarrier carrier = MemberCarrier.writing(getter.type().returnType());
      MethodType getterType = MethodType.methodType(carrier.type, Object.class);
      out.loadMember();
      out.loadConstant(getter.asType(getterType));
      out.code.visitVarInsn(ALOAD, ARGUMENT);
      out.call(MethodHandle.class, "invokeExact", getterType);
      Label isNull = new Label();
      Label done = new Label();
      if (carrier == MemberCarrier.OBJECT) {
        out.code.visitInsn(DUP);
        out.code.visitJumpInsn(IFNULL, isNull);
      }
      out.call(
          Encoder.class, "add" + carrier.suffix, MethodType.methodType(void.class, carrier.type));
      if (carrier == MemberCarrier.OBJECT) {
        out.code.visitJumpInsn(GOTO, done);
        out.code.visitLabel(isNull);
        out.code.visitInsn(POP);
        out.call(Encoder.class, "addNull", MethodType.methodType(void.class));
        out.code.visitLabel(done);
      }
    }
    out.code.visitInsn(RETURN);
    BiFunction<Object, Object, Object> factory = out.define(Buffers.class, Writing.class);
    return buffers -> Unchecked.cast(factory.apply(buffers, plan));
  }

  /** The result takes a decoder for each member. */
  public static Function<Decoder<?>[], Decoder<Object>> decoders(Reading plan) {
    RowClassWriter out =
        new RowClassWriter(
            RowDecoder.class,
            Decoder.class,
            "get",
            MethodType.methodType(Object.class, int.class),
            MEMBER);
    out.beginGuarded();
    MethodHandle constructor = carried(plan.constructor());
    out.loadConstant(constructor);

    for (Class<?> parameter : constructor.type().parameterList()) {
      read(out, parameter);
    }
    out.blame(RowDecoder.CONSTRUCTOR);
    out.call(MethodHandle.class, "invokeExact", constructor.type());
    out.code.visitVarInsn(ASTORE, OBJECT);
    for (MethodHandle declared : plan.setters()) {
      MethodHandle setter = carried(declared);
      out.loadConstant(setter);
      out.code.visitVarInsn(ALOAD, OBJECT);
      read(out, setter.type().lastParameterType());
      out.call(MethodHandle.class, "invokeExact", setter.type());
    }
    out.code.visitVarInsn(ALOAD, OBJECT);
    out.code.visitInsn(ARETURN);
    BiFunction<Object, Object, Object> factory = out.define(Decoder[].class, Reading.class);
    return members -> Unchecked.cast(factory.apply(members, plan));
  }

  private static void read(RowClassWriter out, Class<?> carried) {
    out.loadMember();
    out.code.visitVarInsn(ILOAD, ARGUMENT);
    out.call(
        Decoder.class,
        "get" + MemberCarrier.reading(carried).suffix,
        MethodType.methodType(carried, int.class));
  }

  /**
   * The handle with only carriers in its type, so that the code need not see the user's classes.
   */
  private static MethodHandle carried(MethodHandle handle) {
    MethodType erased = handle.type().erase();
    List<Class<?>> carriers =
        erased.parameterList().stream()
            .<Class<?>>map(type -> MemberCarrier.reading(type).type)
            .toList();
    return MethodHandles.explicitCastArguments(
        handle.asType(erased), MethodType.methodType(erased.returnType(), carriers));
  }
}

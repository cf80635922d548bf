package io.arrowbic.internal.codec.nested;

import static java.util.Objects.requireNonNull;
import static net.bytebuddy.jar.asm.Opcodes.*;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.objects.WriteCheck;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.LazyLoading;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.Type;

/**
 * The parent of the class that is generated to run a {@link WriteCheck}. There each branch has a
 * profile of its own, so the JIT sees which are never taken, and makes no copy of a plain record.
 * Within the encoder it would use up the room for inlining the codecs.
 */
abstract class RowChecker {
  private static final MethodType CHECK = MethodType.methodType(void.class, Object.class);
  private static final MethodType COMPARE = CHECK.appendParameterTypes(Object.class);
  private static final int THIS = 0;
  private static final int ITEM = 1;
  private static final int COPY = 2;
  private static final int BLAMED = 3;

  private final Class<?> type;
  private final WriteCheck check;

  RowChecker(Class<?> type, WriteCheck check) {
    this.type = type;
    this.check = check;
  }

  /** A handle that takes an item, and throws if it would not come back. */
  static MethodHandle generate(Class<?> type, WriteCheck check) {
    RowClassWriter out = new RowClassWriter(RowChecker.class, Object.class, "check", CHECK, BLAMED);
    out.beginGuarded();
    if (check.copier().careful() != null) {
      Label usual = new Label();
      out.code.visitVarInsn(ALOAD, THIS);
      out.code.visitVarInsn(ALOAD, ITEM);
      out.call(RowChecker.class, "checksWithCare", CHECK.changeReturnType(boolean.class));
      out.code.visitJumpInsn(IFEQ, usual);
      out.code.visitInsn(RETURN);
      out.code.visitLabel(usual);
    }
    List<Runnable> loads = new ArrayList<>();
    int free = BLAMED + 1;
    for (MethodHandle value : check.copier().values()) {
      Type held = Type.getType(value.type().returnType());
      int slot = free;
      free += held.getSize();
      out.loadConstant(value);
      out.code.visitVarInsn(ALOAD, ITEM);
      out.call(MethodHandle.class, "invokeExact", value.type());
      out.code.visitVarInsn(held.getOpcode(ISTORE), slot);
      loads.add(() -> out.code.visitVarInsn(held.getOpcode(ILOAD), slot));
    }
    out.loadConstant(check.copier().create());
    loads.forEach(Runnable::run);
    out.call(MethodHandle.class, "invokeExact", check.copier().create().type());
    out.code.visitVarInsn(ASTORE, COPY);
    int count = check.checks().size();
    if (count <= WriteCheck.MAX_TOGETHER) {
      IntStream.range(0, count).forEach(i -> compare(out, check, i, loads));
      return define(out, "check", CHECK, type, check);
    }
    for (int from = 0; from < count; from += WriteCheck.MAX_TOGETHER) {
      RowClassWriter part =
          new RowClassWriter(RowChecker.class, Object.class, "compare", COMPARE, BLAMED);
      part.beginGuarded();
      IntStream.range(from, Math.min(count, from + WriteCheck.MAX_TOGETHER))
          .forEach(i -> compare(part, check, i, List.of()));
      out.loadConstant(define(part, "compare", COMPARE, type, check));
      out.code.visitVarInsn(ALOAD, ITEM);
      out.code.visitVarInsn(ALOAD, COPY);
      out.call(MethodHandle.class, "invokeExact", COMPARE);
    }
    return define(out, "check", CHECK, type, check);
  }

  private static MethodHandle define(
      RowClassWriter out, String method, MethodType signature, Class<?> type, WriteCheck check) {
    out.code.visitInsn(RETURN);
    Object checker = out.define(Class.class, WriteCheck.class).apply(type, check);
    return Reflection.call(() -> MethodHandles.lookup().bind(checker, method, signature));
  }

  private static void compare(
      RowClassWriter out, WriteCheck check, int index, List<Runnable> loads) {
    WriteCheck.Comparison comparison = check.checks().get(index);
    MethodHandle passes = comparison.passes();
    Label start = new Label();
    Label end = new Label();
    Label threw = new Label();
    Label closer = new Label();
    Label next = new Label();
    out.code.visitTryCatchBlock(start, end, threw, Type.getInternalName(Exception.class));
    out.code.visitLabel(start);
    out.loadConstant(passes);
    if (comparison.value() == WriteCheck.Comparison.ITEM) {
      out.code.visitVarInsn(ALOAD, ITEM);
    } else {
      loads.get(comparison.value()).run();
    }
    out.code.visitVarInsn(ALOAD, COPY);
    out.call(MethodHandle.class, "invokeExact", passes.type());
    out.code.visitLabel(end);
    out.code.visitJumpInsn(IFNE, next);
    out.code.visitJumpInsn(GOTO, closer);
    out.code.visitLabel(threw);
    out.code.visitInsn(POP);
    out.code.visitLabel(closer);
    out.code.visitVarInsn(ALOAD, THIS);
    out.code.visitIntInsn(SIPUSH, index);
    out.code.visitVarInsn(ALOAD, ITEM);
    out.code.visitVarInsn(ALOAD, COPY);
    out.call(
        RowChecker.class,
        "lookCloser",
        MethodType.methodType(void.class, int.class, Object.class, Object.class));
    out.code.visitLabel(next);
  }

  /** Whether the item needed more care than the generated code takes, and has now had it. */
  final boolean checksWithCare(Object item) {
    Object copy = requireNonNull(check.copier().careful()).apply(item);
    for (int i = 0; copy != null && i < check.checks().size(); i++) {
      lookCloser(i, item, copy);
    }
    return copy != null;
  }

  final void lookCloser(int comparison, Object item, Object copy) {
    check.checks().get(comparison).otherwise().accept(item, copy);
  }

  final RuntimeException failure(Throwable cause, int unusedMember) {
    return cause instanceof MappingException || LazyLoading.failed(cause)
        ? MappingException.within("", cause)
        : new MappingException(
            "the "
                + type.getSimpleName()
                + " could not be made again from its own values ("
                + cause
                + ")",
            "Let its constructor accept them, or store the class through map(...).",
            cause);
  }
}

package example.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import example.models.shop.Entities;
import example.models.shop.Exports;
import io.arrowbic.testing.AllocatorTest;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.hibernate.bytecode.enhance.spi.DefaultEnhancementContext;
import org.hibernate.bytecode.enhance.spi.Enhancer;
import org.hibernate.bytecode.enhance.spi.UnloadedField;
import org.hibernate.bytecode.internal.BytecodeProviderInitiator;
import org.hibernate.engine.spi.PersistentAttributeInterceptable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs {@link Exports} on H2, once with the entities as they are and once enhanced. */
class HibernateTest extends AllocatorTest {
  private static final Logger HIBERNATE = Logger.getLogger("org.hibernate");

  @TestFactory
  Stream<DynamicTest> plain() throws ReflectiveOperationException {
    return exports(getClass().getClassLoader());
  }

  @TestFactory
  Stream<DynamicTest> enhanced() throws ReflectiveOperationException {
    ClassLoader loader = new EnhancingLoader();
    assertThat(loader.loadClass(Entities.Customer.class.getName()))
        .isAssignableTo(PersistentAttributeInterceptable.class);
    return exports(loader);
  }

  private Stream<DynamicTest> exports(ClassLoader loader) throws ReflectiveOperationException {
    HIBERNATE.setLevel(Level.SEVERE);
    Class<?> type = loader.loadClass(Exports.class.getName());

    AutoCloseable exports =
        (AutoCloseable) type.getConstructor(BufferAllocator.class).newInstance(allocator);
    return Stream.of(type.getDeclaredMethods())
        .filter(
            method -> Modifier.isPublic(method.getModifiers()) && !method.getName().equals("close"))
        .map(
            method ->
                DynamicTest.dynamicTest(
                    method.getName(), () -> ReflectionSupport.invokeMethod(method, exports)))
        .onClose(() -> assertThatCode(exports::close).doesNotThrowAnyException());
  }

  /** Does to the shop's classes what Hibernate's build plugins do. */
  private static final class EnhancingLoader extends ClassLoader {
    private final Enhancer enhancer =
        BytecodeProviderInitiator.buildDefaultBytecodeProvider()
            .getEnhancer(
                new DefaultEnhancementContext() {
                  @Override
                  public boolean doBiDirectionalAssociationManagement(UnloadedField field) {
                    return false;
                  }
                });

    EnhancingLoader() {
      super(HibernateTest.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null || !name.startsWith(Entities.class.getPackageName())) {
        return loaded != null ? loaded : super.loadClass(name, resolve);
      }
      try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
        if (file == null) {
          throw new ClassNotFoundException(name);
        }
        byte[] plain = file.readAllBytes();
        byte[] bytes = Objects.requireNonNullElse(enhancer.enhance(name, plain), plain);
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}

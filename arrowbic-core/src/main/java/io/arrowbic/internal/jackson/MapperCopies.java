package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.util.LRUMap;
import com.fasterxml.jackson.databind.util.LookupCache;
import io.arrowbic.internal.reflect.KotlinClasses;
import org.jspecify.annotations.Nullable;

/** Copies of a user's mapper, which later changes to it do not reach. */
public final class MapperCopies {
  private MapperCopies() {}

  /** With all its settings, even if it is of a subclass that cannot copy itself. */
  public static ObjectMapper of(ObjectMapper mapper) {
    ObjectMapper copy;
    try {
      copy = mapper.copy();
    } catch (IllegalStateException noOverride) {
      // Jackson refuses to copy a subclass that does not override copy().
      copy = new Copy(mapper);
    }
    // Mappers share a static cache of types, which would keep the users' class loaders alive.
    LookupCache<Object, JavaType> types = new LRUMap<>(16, 200);
    return copy.setTypeFactory(copy.getTypeFactory().withCache(types));
  }

  /** Without the settings that shape JSON text, which must not name or type a column. */
  public static ObjectMapper forNames(ObjectMapper mapper) {
    ObjectMapper copy = of(mapper).deactivateDefaultTyping();
    return copy.setConfig(
        copy.getSerializationConfig()
            .withoutFeatures(
                SerializationFeature.WRAP_ROOT_VALUE,
                SerializationFeature.WRITE_ENUMS_USING_INDEX,
                SerializationFeature.WRITE_ENUMS_USING_TO_STRING));
  }

  /** The mapper of a user who has given none. */
  static ObjectMapper plain() {
    return new ObjectMapper().setAnnotationIntrospector(new KotlinNames());
  }

  /** As Jackson's module for Kotlin does, it keeps isError apart from error. */
  private static final class KotlinNames extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
      return member instanceof AnnotatedMethod
              && member.getName().matches("is[A-Z].*")
              && KotlinClasses.isKotlin(member.getDeclaringClass())
          ? member.getName()
          : super.findImplicitPropertyName(member);
    }
  }

  private static final class Copy extends ObjectMapper {
    private static final long serialVersionUID = 1;

    Copy(ObjectMapper original) {
      super(original);
    }

    @Override
    public ObjectMapper copy() {
      return new Copy(this);
    }
  }
}

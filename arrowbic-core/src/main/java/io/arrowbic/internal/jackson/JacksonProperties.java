package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.AnnotatedWithParams;
import io.arrowbic.internal.reflect.AccessorNames;
import io.arrowbic.internal.reflect.ParameterNames;
import io.arrowbic.internal.util.NameSpelling;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** What Jackson's annotations say of each field, whichever of its accessors they are on. */
public final class JacksonProperties {
  private final Class<?> type;
  private final SerializationConfig config;
  private final AnnotationIntrospector introspector;
  private final AnnotatedClass annotated;
  private final List<JacksonVersion> versions;
  private final WrittenFields written;
  private final List<AnnotatedMethod> methods;
  private final Map<Field, List<AnnotatedMember>> sites = new ConcurrentHashMap<>();

  JacksonProperties(
      AnnotatedClass annotated,
      SerializationConfig config,
      List<JacksonVersion> versions,
      WrittenFields written) {
    this.type = annotated.getRawType();
    this.config = config;
    this.introspector = config.getAnnotationIntrospector();
    this.annotated = annotated;
    this.versions = versions;
    this.written = written;
    this.methods =
        StreamSupport.stream(annotated.memberMethods().spliterator(), false)
            .sorted(Comparator.comparing(AnnotatedMethod::getName))
            .toList();
  }

  /** The getters of a field, the field, its parameters and its setters, in that order. */
  private Stream<AnnotatedMember> sites(Field field) {
    return sites.computeIfAbsent(field, this::findSites).stream();
  }

  private List<AnnotatedMember> findSites(Field field) {
    String name = field.getName();
    List<AnnotatedMember> found = new ArrayList<>();
    List<AnnotatedMethod> named =
        methods.stream()
            .filter(method -> field.equals(AccessorNames.fieldOf(method.getAnnotated(), type)))
            .toList();
    // Beside the getter that Jackson writes, any other is a helper with a meaning of its own.
    AccessibleObject getter =
        written.sourcesOf(field).stream().filter(Method.class::isInstance).findFirst().orElse(null);
    (getter == null
            ? named.stream()
            : methods.stream().filter(method -> method.getAnnotated().equals(getter)))
        .filter(method -> method.getParameterCount() == 0)
        .forEach(found::add);
    StreamSupport.stream(annotated.fields().spliterator(), false)
        .filter(own -> own.getName().equals(name))
        .forEach(found::add);
    Stream.<AnnotatedWithParams>concat(
            annotated.getConstructors().stream(), annotated.getFactoryMethods().stream())
        .flatMap(code -> IntStream.range(0, code.getParameterCount()).mapToObj(code::getParameter))
        .filter(
            parameter ->
                name.equals(
                        ParameterNames.of((Executable) parameter.getMember(), parameter.getIndex()))
                    || name.equals(readName(introspector, parameter)))
        .forEach(found::add);
    named.stream().filter(method -> method.getParameterCount() == 1).forEach(found::add);
    return found;
  }

  /** The name under which an annotation tells Jackson to read a parameter or a setter. */
  static @Nullable String readName(AnnotationIntrospector introspector, AnnotatedMember site) {
    return simple(introspector.findNameForDeserialization(site));
  }

  private static @Nullable String simple(@Nullable PropertyName name) {
    return name != null && name.hasSimpleName() ? name.getSimpleName() : null;
  }

  private Stream<String> explicitNames(Field field) {
    return sites(field)
        .flatMap(
            site ->
                Stream.of(
                    introspector.findNameForSerialization(site),
                    introspector.findNameForDeserialization(site)))
        .flatMap(name -> Stream.ofNullable(simple(name)));
  }

  /** The name that an annotation or a naming strategy gives a field, if one does. */
  public @Nullable String name(Field field) {
    boolean ownStrategy =
        JacksonVersion.classes(type, annotated::getAnnotation, "JsonNaming", "value")
            .findAny()
            .isPresent();
    return Stream.concat(
            explicitNames(field),
            versions.stream()
                .flatMap(version -> Stream.ofNullable(version.translate(type, field)))
                .filter(name -> ownStrategy || !name.equals(field.getName())))
        .findFirst()
        .orElse(null);
  }

  public List<String> aliases(Field field) {
    return Stream.of(
            explicitNames(field),
            sites(field)
                .flatMap(site -> Stream.ofNullable(introspector.findPropertyAliases(site)))
                .flatMap(List::stream)
                .map(PropertyName::getSimpleName),
            written.writersOf(field).stream().flatMap(writer -> Stream.ofNullable(writer.name())))
        .flatMap(names -> names)
        .toList();
  }

  public <A extends Annotation> @Nullable A annotation(Field field, Class<A> annotation) {
    return sites(field)
        .map(site -> site.getAnnotation(annotation))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The class that {@code as}, {@code keyAs} or {@code contentAs} names for a field. */
  public @Nullable Class<?> readAs(Field field, String element) {
    return sites(field)
        .flatMap(
            site -> JacksonVersion.classes(type, site::getAnnotation, "JsonDeserialize", element))
        .findFirst()
        .orElse(null);
  }

  boolean hasJsonSerialize() {
    return JacksonVersion.elements(type, annotated::getAnnotation, "JsonSerialize", "as")
        .findAny()
        .isPresent();
  }

  /** The name of the link between parent and child that a field is one end of. */
  public @Nullable String reference(
      Field field, AnnotationIntrospector.ReferenceProperty.Type end) {
    return sites(field)
        .map(introspector::findReferenceType)
        .filter(link -> link != null && link.getType() == end)
        .map(AnnotationIntrospector.ReferenceProperty::getName)
        .findFirst()
        .orElse(null);
  }

  /** Whether a field holds the name of a variant, which Jackson writes in its place. */
  boolean holdsTypeId(Field field) {
    Stream<JsonTypeInfo> beside =
        Stream.concat(
                methods.stream(), StreamSupport.stream(annotated.fields().spliterator(), false))
            .flatMap(member -> Stream.ofNullable(member.getAnnotation(JsonTypeInfo.class)))
            .filter(info -> info.include() == JsonTypeInfo.As.EXTERNAL_PROPERTY);
    return Stream.concat(Stream.ofNullable(annotated.getAnnotation(JsonTypeInfo.class)), beside)
            .anyMatch(info -> isCalled(field).test(info.property()))
        && sites(field).noneMatch(this::isMark);
  }

  /**
   * Whether a mark leaves a field out that our mapper may miss, since only a module or the other
   * version of Jackson would link the two.
   */
  boolean isMarkedIndirectly(Field field) {
    return sites(field).anyMatch(site -> site instanceof AnnotatedParameter && isMark(site))
        || reference(field, AnnotationIntrospector.ReferenceProperty.Type.BACK_REFERENCE) != null
        || (written.sourcesOf(field).stream().noneMatch(written::isAnyGetter)
            && isIgnoredAs(Objects.requireNonNullElse(name(field), field.getName())));
  }

  /** Whether the class lists a name among those to ignore. */
  boolean isIgnoredAs(String name) {
    return HolderMarks.excludes(
        config.getDefaultPropertyIgnorals(type, annotated), null, name::equals);
  }

  /** Whether a mark is on the field, on an accessor of it, or on its class. */
  boolean isMarked(Field field) {
    return sites(field).anyMatch(this::isMark)
        || HolderMarks.excludes(
            config.getDefaultPropertyIgnorals(type, annotated),
            config.getDefaultPropertyInclusions(type, annotated),
            isCalled(field))
        || methods.stream()
            .anyMatch(
                method ->
                    method.getParameterCount() == 0
                        && isMark(method)
                        && written.gives(method.getAnnotated(), field));
  }

  private boolean isMark(AnnotatedMember site) {
    return introspector.hasIgnoreMarker(site)
        || introspector.findPropertyAccess(site) == JsonProperty.Access.WRITE_ONLY;
  }

  /** Tells the names by which an annotation may speak of a field, such as name for _name. */
  Predicate<String> isCalled(Field field) {
    String chosen = name(field);
    // A strategy may have made anything of a getter's name.
    UnaryOperator<String> spelling =
        chosen == null ? name -> name.toLowerCase(Locale.ROOT) : NameSpelling::loose;
    List<String> others =
        sites(field)
            .filter(AnnotatedMethod.class::isInstance)
            .map(site -> AccessorNames.property((Method) site.getMember()))
            .filter(property -> !property.equalsIgnoreCase(field.getName()))
            .map(spelling)
            .toList();
    return name ->
        name.equals(chosen == null ? field.getName() : chosen)
            || others.contains(spelling.apply(name));
  }

  /** The method that Jackson calls to set the property of a getter, if there is one. */
  @Nullable Method setter(Method getter, @Nullable String name) {
    return methods.stream()
        .filter(
            method ->
                method.getParameterCount() == 1
                    && method.getRawParameterType(0) == getter.getReturnType()
                    && !isMark(method))
        .filter(
            method ->
                method.getName().equalsIgnoreCase("set" + AccessorNames.property(getter))
                    || (name != null && name.equals(readName(introspector, method))))
        .map(AnnotatedMethod::getAnnotated)
        .findFirst()
        .orElse(null);
  }
}

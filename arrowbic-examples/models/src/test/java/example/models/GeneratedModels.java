package example.models;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes the source of classes that mix Jackson's annotations and accessors at random. */
final class GeneratedModels {
  static final String HEAD =
      """
      import com.fasterxml.jackson.annotation.*;
      import java.util.*;
      import %1$s.databind.annotation.*;
      import %1$s.databind.PropertyNamingStrategies;
      import %1$s.databind.ser.std.ToStringSerializer;
      public class Models {
        public interface View {}
        public static class Last extends %1$s.databind.util.StdConverter<String, String> {
          public String convert(String text) { return text.substring(text.length() - 1); }
        }
        public static class Mask extends %2$s {
          public void serialize(Object value, %1$s.core.JsonGenerator out, %3$s context) %4$s {
            out.writeString("*");
          }
        }
      """;

  private final Random random;
  private final StringBuilder source = new StringBuilder();

  GeneratedModels(long seed, boolean jackson3) {
    random = new Random(seed);
    source.append(
        jackson3
            ? HEAD.formatted(
                "tools.jackson",
                "tools.jackson.databind.ValueSerializer<Object>",
                "tools.jackson.databind.SerializationContext",
                "")
            : HEAD.formatted(
                "com.fasterxml.jackson",
                "com.fasterxml.jackson.databind.JsonSerializer<Object>",
                "com.fasterxml.jackson.databind.SerializerProvider",
                "throws java.io.IOException"));
  }

  /** The classes C0 and so on. Each has a static make(), whose values all start with "marker". */
  String source(int classes) {
    for (int i = 0; i < classes; i++) {
      add(i);
    }
    return source + "}";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String rarely(int oneIn, String... choices) {
    return random.nextInt(oneIn) == 0 ? pick(choices) + " " : "";
  }

  private String mark(String property, boolean isText) {
    return rarely(
        5,
        "@JsonIgnore",
        "@JsonProperty",
        "@JsonProperty(\"named_" + property + "\")",
        "@JsonProperty(access = JsonProperty.Access.WRITE_ONLY)",
        "@JsonProperty(access = JsonProperty.Access.READ_ONLY)",
        "@JsonView(View.class)",
        "@JsonSerialize(using = Mask.class)",
        "@JsonSerialize(using = ToStringSerializer.class)",
        isText
            ? "@JsonSerialize(converter = Last.class)"
            : "@JsonSerialize(contentUsing = Mask.class)",
        "@JsonInclude(JsonInclude.Include.NON_EMPTY)",
        "@JsonIgnoreProperties(" + names() + ")",
        "@JsonIncludeProperties(" + names() + ")",
        "@JsonBackReference(\"" + property + "\")");
  }

  private String names() {
    return "{\""
        + pick("partA", "part_a", "PartA", "_partA")
        + "\", \""
        + pick("partB", "part_b", "named_partB", "otherB", "key")
        + "\"}";
  }

  private void add(int index) {
    boolean isRecord = random.nextInt(4) == 0;
    List<String> parts = new ArrayList<>();
    List<String> values = new ArrayList<>();
    StringBuilder body = new StringBuilder();
    for (String letter : List.of("A", "B", "C").subList(0, 1 + random.nextInt(3))) {
      String property = "part" + letter;
      String field =
          isRecord
              ? property
              : pick(property, property, property, "_" + property, "other" + letter);
      String marker = "\"marker" + index + letter + "z\"";
      String inner = "C" + random.nextInt(Math.max(index, 1));
      String type =
          pick(
              "String",
              "String",
              "String",
              "List<String>",
              "Map<String, String>",
              index == 0 ? "String" : inner);
      boolean isText = type.equals("String");
      String value =
          isText
              ? marker
              : type.startsWith("List")
                  ? "List.of(" + marker + ")"
                  : type.startsWith("Map") ? "Map.of(\"key\", " + marker + ")" : inner + ".make()";
      // The sample that Arrowbic tries a getter on does not start as a marker does.
      String given =
          isText
              ? pick(
                  field,
                  field,
                  field,
                  field,
                  field + ".substring(7)",
                  "null",
                  field + ".startsWith(\"marker\") ? \"*\" : " + field,
                  "new String(" + field + ")")
              : pick(field, field, field, "null");
      if (isRecord) {
        parts.add(mark(property, isText) + type + " " + field);
        values.add(value);
        body.append(rarely(4, "public " + type + " " + field + "() { return " + given + "; }"));
      } else {
        body.append(
            mark(property, isText)
                + pick("private", "private", "private", "public", "")
                + " "
                + type
                + " "
                + field
                + " = "
                + value
                + ";\n");
        String getter =
            pick(
                "getPart" + letter,
                "getPart" + letter,
                "getPart" + letter,
                "getPart" + letter,
                property,
                "getElse" + letter);
        String annotation =
            type.startsWith("Map") && !body.toString().contains("Any")
                ? pick("@JsonAnyGetter ", "")
                : "";
        if (random.nextInt(8) > 0) {
          body.append(
              annotation
                  + mark(property, isText)
                  + rarely(20, "@java.beans.Transient")
                  + pick("public", "public", "public", "public", "")
                  + " "
                  + type
                  + " "
                  + getter
                  + "() { return "
                  + given
                  + "; }\n");
        }
        body.append(
            rarely(
                2,
                rarely(6, "@JsonIgnore", "@JsonProperty")
                    + "public void setPart"
                    + letter
                    + "("
                    + type
                    + " value) { "
                    + field
                    + " = value; }\n"));
      }
    }
    String name = "C" + index;
    source
        .append(
            rarely(
                6,
                "@JsonIgnoreProperties(" + names() + ")",
                "@JsonIgnoreProperties(allowGetters = true, value = " + names() + ")",
                "@JsonIncludeProperties(" + names() + ")"))
        .append(
            rarely(
                6,
                "@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)",
                "@JsonNaming(PropertyNamingStrategies.UpperCamelCaseStrategy.class)"))
        .append(
            rarely(
                8,
                "@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)",
                "@JsonAutoDetect(getterVisibility = JsonAutoDetect.Visibility.NONE, fieldVisibility = JsonAutoDetect.Visibility.NONE)"))
        .append(
            rarely(
                15,
                "@JsonIgnoreType",
                "@JsonSerialize(using = Mask.class)",
                "@JsonView(View.class)",
                "@JsonSerialize(using = ToStringSerializer.class)"))
        // Every class has a sign of Jackson: one that has none stores all its fields.
        .append("@JsonPropertyOrder(alphabetic = true) public ")
        .append(
            isRecord
                ? "record " + name + "(" + String.join(", ", parts) + ")"
                : "static class " + name)
        .append(" {\n")
        .append(body)
        .append(rarely(25, "@JsonValue public String shown() { return \"*\"; }\n"))
        .append(
            "public static "
                + name
                + " make() { return new "
                + name
                + "("
                + String.join(", ", values)
                + "); }\n}\n");
  }
}

package example.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Test;

class AvroTest extends ModelTest {
  static {
    // Avro decodes only into classes that it has been told of.
    System.setProperty("org.apache.avro.SERIALIZABLE_PACKAGES", Reading.class.getPackageName());
  }

  private final Reading built =
      Reading.newBuilder()
          .setSensor("温度")
          .setTags(List.of("a", "b"))
          .setLabels(Map.of("k", "v"))
          .setValues(List.of(1.5))
          .setRaw(ByteBuffer.wrap(new byte[] {1}))
          .setLevel(Severity.HIGH)
          .setAt(Instant.ofEpochMilli(5))
          .build();

  @Test
  void itsGeneratedClassesComeBackWithStringsWhetherBuiltOrDecoded() throws IOException {
    Reading decoded = Reading.getDecoder().decode(Reading.getEncoder().encode(built));
    assertThat(decoded.getSensor()).isInstanceOf(Utf8.class);
    assertComesBackEqual(built);
    assertThat(readAs(Reading.class, decoded)).isEqualTo(built);
    arrowbic = arrowbic.newBuilder().mapper(new ObjectMapper()).build();
    assertThat(readAs(Reading.class, decoded)).isEqualTo(built);
  }

  record Styled(String text, boolean bold) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }
  }

  @Test
  void aTextThatMayBeMoreThanItsCharactersIsRefused() {
    record Note(CharSequence text) {}
    record StyledNote(Styled text) {}
    Styled styled = new Styled("a", true);
    assertThatThrownBy(() -> json(new Note(styled)))
        .hasMessageContainingAll("Note.text at row 0", "toString()", "declare");
    assertComesBackEqual(new Note(styled.toString()));
    assertComesBackEqual(new StyledNote(styled));
  }

  @Test
  void twoKeysWithOneTextAreRefused() {
    built.setLabels(Map.of("k", "v", new Utf8("k"), "w"));
    assertThatThrownBy(() -> json(built))
        .hasMessageContainingAll("Reading.labels at row 0", "stored as one value");
  }
}

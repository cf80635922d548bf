package io.arrowbic.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.ArrowbicBuilder;
import io.arrowbic.codec.Codec;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.TypeRef;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CustomTypesTest extends RoundTripTest {
  record UserId(UUID value) {}

  record Account(UserId owner, List<UserId> members, Map<UserId, Integer> shares) {}

  /** Stores strings as bytes under its own name, so that a test can tell which type was chosen. */
  public static final class TextAsBytes extends ArrowbicType {
    private final int priority;

    public TextAsBytes() {
      this("test.text_as_bytes", 0);
    }

    TextAsBytes(String name, int priority) {
      super(name);
      this.priority = priority;
    }

    @Override
    public int priority() {
      return priority;
    }

    @Override
    public boolean supports(ItemType type) {
      return type.raw() == String.class;
    }

    @Override
    public Codec<?> bind(ItemType type, BindContext context) {
      return context
          .storage(byte[].class)
          .<String>map(text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8));
    }
  }

  private String extensionOfStrings(ArrowbicBuilder builder) {
    return Fields.extensionName(builder.build().schema(String.class).getFields().get(0));
  }

  @Test
  void aMappedTypeWorksAsAFieldAnElementAndAKey() {
    arrowbic =
        builder().map("acme.user_id", UserId.class, UUID.class, UserId::value, UserId::new).build();
    UserId id = new UserId(new UUID(1, 2));
    assertRoundTrips(
        Account.class,
        List.of(new Account(id, items(id, null), Map.of(id, 1)), new Account(null, null, null)));
    assertThat(Fields.extensionName(arrowbic.schema(Account.class).findField("owner")))
        .isEqualTo("acme.user_id");
    assertThat(readAs(UUID.class, id)).containsExactly(id.value());
  }

  @Test
  void withNoClassAMappedTypeReadsAsItselfOrAsItsStorage() {
    arrowbic =
        builder().map("acme.user_id", UserId.class, UUID.class, UserId::value, UserId::new).build();
    UserId id = new UserId(new UUID(1, 2));
    try (var sent = arrowbic.array(List.of(id));
        var known = Ipc.of(arrowbic).fromBytes(Ipc.of(arrowbic).toBytes(sent));
        var unknown = Ipc.of(builder().build()).fromBytes(Ipc.of(arrowbic).toBytes(sent))) {
      assertThat(known).containsExactly(id);
      assertThat(unknown).containsExactly(id.value());
    }
  }

  @Test
  void aClassMayBeMappedToItselfOrToAGenericType() {
    arrowbic =
        builder()
            .map(
                "test.reversed",
                String.class,
                String.class,
                CustomTypesTest::reversed,
                CustomTypesTest::reversed)
            .map(
                "test.bits",
                BitSet.class,
                new TypeRef<List<Integer>>() {},
                bits -> bits.stream().boxed().toList(),
                list -> list.stream().collect(BitSet::new, BitSet::set, BitSet::or))
            .build();
    record Row(String text, BitSet bits) {}
    assertRoundTrips(Row.class, List.of(new Row("abc", BitSet.valueOf(new long[] {5}))));
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  @Test
  void theHighestPriorityWinsAndAUsersTypeWinsATie() {
    assertThat(extensionOfStrings(builder().register(new TextAsBytes("a", -1)))).isEmpty();
    assertThat(extensionOfStrings(builder().register(new TextAsBytes("a", 0)))).isEqualTo("a");
    assertThat(
            extensionOfStrings(
                builder().register(new TextAsBytes("a", 0)).register(new TextAsBytes("b", 1))))
        .isEqualTo("b");
  }

  @Test
  void aCustomFormOfAJdkClassStillReadsThePlainOne() {
    Ipc plain = Ipc.of(arrowbic);
    Ipc custom =
        Ipc.of(
            builder()
                .map(
                    "test.millis",
                    Instant.class,
                    Long.class,
                    Instant::toEpochMilli,
                    Instant::ofEpochMilli)
                .build());
    try (var sent = arrowbic.array(List.of(Instant.ofEpochSecond(5)));
        var read = custom.fromBytes(plain.toBytes(sent), Instant.class)) {
      assertThat(read).containsExactly(Instant.ofEpochSecond(5));
    }
  }

  @Test
  void typesAreDiscoveredOnlyOnRequest() {
    assertThat(extensionOfStrings(builder())).isEmpty();
    assertThat(extensionOfStrings(builder().discover())).isEqualTo("test.text_as_bytes");
  }

  @Test
  void aNewBuilderStartsFromItsInstance() {
    Arrowbic first = builder().register(new TextAsBytes()).build();
    assertThat(extensionOfStrings(first.newBuilder())).isEqualTo("test.text_as_bytes");
  }
}

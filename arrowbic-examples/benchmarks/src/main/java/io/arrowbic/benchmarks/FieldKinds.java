package io.arrowbic.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeStampNanoVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Workloads that each stress one kind of field. */
final class FieldKinds {
  private FieldKinds() {}

  static final class Account {
    private long id;
    private String owner = "";
    private double balance;
    private int logins;
  }

  static final class Pojos extends Workload<Account> {
    private static final String[] OWNERS = vocabulary(5000, 6, 16);

    Pojos() {
      super(Account.class);
    }

    @Override
    Account item(int row, Random random) {
      Account account = new Account();
      account.id = row;
      account.owner = any(OWNERS, random);
      account.balance = random.nextDouble();
      account.logins = random.nextInt(500);
      return account;
    }

    @Override
    void fill(List<Account> items, VectorSchemaRoot root) {
      BigIntVector id = (BigIntVector) root.getVector(0);
      VarCharVector owner = (VarCharVector) root.getVector(1);
      Float8Vector balance = (Float8Vector) root.getVector(2);
      IntVector logins = (IntVector) root.getVector(3);
      for (int row = 0; row < items.size(); row++) {
        Account item = items.get(row);
        id.setSafe(row, item.id);
        owner.setSafe(row, item.owner.getBytes(UTF_8));
        balance.setSafe(row, item.balance);
        logins.setSafe(row, item.logins);
      }
    }
  }

  record Survey(Long id, @Nullable Integer age, @Nullable Double score, Boolean done) {}

  static final class Boxes extends Workload<Survey> {
    Boxes() {
      super(Survey.class);
    }

    @Override
    Survey item(int row, Random random) {
      return new Survey(
          (long) row,
          random.nextInt(10) == 0 ? null : random.nextInt(1000),
          random.nextInt(10) == 0 ? null : random.nextDouble(),
          random.nextBoolean());
    }

    @Override
    void fill(List<Survey> items, VectorSchemaRoot root) {
      BigIntVector id = (BigIntVector) root.getVector(0);
      IntVector age = (IntVector) root.getVector(1);
      Float8Vector score = (Float8Vector) root.getVector(2);
      BitVector done = (BitVector) root.getVector(3);
      for (int row = 0; row < items.size(); row++) {
        Survey item = items.get(row);
        id.setSafe(row, item.id);
        if (item.age != null) {
          age.setSafe(row, item.age);
        }
        if (item.score != null) {
          score.setSafe(row, item.score);
        }
        done.setSafe(row, item.done ? 1 : 0);
      }
    }
  }

  record Booking(LocalDate arrival, LocalDate departure, LocalDateTime booked) {}

  static final class Dates extends Workload<Booking> {
    Dates() {
      super(Booking.class);
    }

    @Override
    Booking item(int row, Random random) {
      LocalDate arrival = LocalDate.ofEpochDay(random.nextInt(19_000, 21_000));
      return new Booking(
          arrival,
          arrival.plusDays(random.nextInt(20)),
          arrival.atStartOfDay().minusSeconds(random.nextInt(9_000_000)));
    }

    @Override
    void fill(List<Booking> items, VectorSchemaRoot root) {
      DateDayVector arrival = (DateDayVector) root.getVector(0);
      DateDayVector departure = (DateDayVector) root.getVector(1);
      TimeStampNanoVector booked = (TimeStampNanoVector) root.getVector(2);
      for (int row = 0; row < items.size(); row++) {
        Booking item = items.get(row);
        arrival.setSafe(row, (int) item.arrival.toEpochDay());
        departure.setSafe(row, (int) item.departure.toEpochDay());
        Instant time = item.booked.toInstant(ZoneOffset.UTC);
        booked.setSafe(row, time.getEpochSecond() * 1_000_000_000 + time.getNano());
      }
    }
  }

  record Review(String author, String text) {}

  static final class NonAscii extends Workload<Review> {
    private static final String[] WORDS = {
      "Müller", "façade", "Ångström", "Москва", "καλημέρα", "東京都", "안녕하세요", "good", "👍"
    };

    NonAscii() {
      super(Review.class);
    }

    @Override
    Review item(int row, Random random) {
      String text =
          Stream.generate(() -> any(WORDS, random))
              .limit(random.nextInt(2, 8))
              .collect(Collectors.joining(" "));
      return new Review(WORDS[random.nextInt(7)] + row % 100, text);
    }

    @Override
    void fill(List<Review> items, VectorSchemaRoot root) {
      VarCharVector author = (VarCharVector) root.getVector(0);
      VarCharVector text = (VarCharVector) root.getVector(1);
      for (int row = 0; row < items.size(); row++) {
        author.setSafe(row, items.get(row).author.getBytes(UTF_8));
        text.setSafe(row, items.get(row).text.getBytes(UTF_8));
      }
    }
  }
}

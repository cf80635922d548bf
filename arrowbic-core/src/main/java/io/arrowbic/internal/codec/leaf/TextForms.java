package io.arrowbic.internal.codec.leaf;

import static java.util.Objects.requireNonNull;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.util.Printable;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JDK's value classes that have an exact form as text. */
public final class TextForms {
  private static final Map<Class<?>, Function<String, ?>> PARSERS =
      Map.ofEntries(
          Map.entry(URI.class, (Function<String, ?>) URI::create),
          Map.entry(ZoneId.class, (Function<String, ?>) ZoneId::of),
          Map.entry(ZoneOffset.class, (Function<String, ?>) ZoneOffset::of),
          Map.entry(Period.class, (Function<String, ?>) Period::parse),
          Map.entry(Year.class, (Function<String, ?>) text -> Year.of(Integer.parseInt(text))),
          Map.entry(YearMonth.class, (Function<String, ?>) YearMonth::parse),
          Map.entry(MonthDay.class, (Function<String, ?>) MonthDay::parse),
          Map.entry(OffsetTime.class, (Function<String, ?>) OffsetTime::parse),
          Map.entry(LocalTime.class, (Function<String, ?>) LocalTime::parse),
          Map.entry(Currency.class, (Function<String, ?>) Currency::getInstance),
          Map.entry(
              Locale.class,
              (Function<String, ?>) tag -> new Locale.Builder().setLanguageTag(tag).build()),
          Map.entry(InetAddress.class, (Function<String, ?>) InetAddresses::parse),
          Map.entry(
              Inet4Address.class,
              (Function<String, ?>) text -> (Inet4Address) InetAddresses.parse(text)),
          Map.entry(
              Inet6Address.class,
              (Function<String, ?>) text -> (Inet6Address) InetAddresses.parse(text)),
          Map.entry(UUID.class, (Function<String, ?>) TextForms::uuid));

  private static final String NYNORSK_TAG = "no-NO-x-lvariant-NY";
  private static final Locale NYNORSK = Locale.forLanguageTag(NYNORSK_TAG);

  private static final int MAX_TAGS = 1024;

  /** Checking a locale costs as much as encoding a whole item, and a program has few of them. */
  private static final Map<Locale, String> CHECKED_TAGS = new ConcurrentHashMap<>();

  private TextForms() {}

  public static Set<Class<?>> classes() {
    return PARSERS.keySet();
  }

  public static Object parse(Class<?> type, String text) {
    try {
      return requireNonNull(PARSERS.get(type)).apply(text);
    } catch (RuntimeException e) {
      throw unparsable(text, type, e);
    }
  }

  public static String format(Object value) {
    if (value instanceof InetAddress address) {
      return InetAddresses.format(address);
    }
    if (value instanceof Locale locale) {
      return tag(locale);
    }
    String text = value.toString();
    if (value instanceof YearMonth month && month.getYear() > 9999) {
      return "+" + text;
    }
    return text;
  }

  private static String tag(Locale locale) {
    String tag = CHECKED_TAGS.get(locale);
    if (tag == null) {
      tag = exactTag(locale);
      if (CHECKED_TAGS.size() < MAX_TAGS) {
        CHECKED_TAGS.put(locale, tag);
      }
    }
    return tag;
  }

  private static String exactTag(Locale locale) {
    // The JDK gives no_NO_NY the tag of nn_NO, though it reads one that keeps the variant.
    String tag = locale.equals(NYNORSK) ? NYNORSK_TAG : locale.toLanguageTag();
    if (!parse(Locale.class, tag).equals(locale)) {
      throw new MappingException(
          "the locale " + locale + " has no exact language tag",
          "Make it from a tag, as in Locale.forLanguageTag(\"en-US\"), or store its language, country and variant through map(...) on the builder.");
    }
    return tag;
  }

  public static MappingException unparsable(String text, Class<?> type, @Nullable Throwable cause) {
    return new MappingException(
        Printable.value(text) + " is not a valid " + type.getSimpleName(),
        "Mend the value, or keep it as a String.",
        cause);
  }

  /** The JDK's parser takes groups of any length, and cuts those that are too long. */
  private static UUID uuid(String text) {
    UUID uuid = UUID.fromString(text);
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException("Not in the form 8-4-4-4-12");
    }
    return uuid;
  }
}

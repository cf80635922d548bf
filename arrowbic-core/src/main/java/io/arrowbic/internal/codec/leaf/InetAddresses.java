package io.arrowbic.internal.codec.leaf;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells IP addresses, and reads them with no look-up: a name is an error. */
final class InetAddresses {
  private static final Pattern VERSION_6 =
      Pattern.compile("[\\p{XDigit}.]*:[\\p{XDigit}:.]*(?:%\\d{1,9})?");

  private InetAddresses() {}

  /** A scope is given by its number, since another machine has other interfaces. */
  static String format(InetAddress address) {
    String text = address.getHostAddress();
    return address instanceof Inet6Address scoped && scoped.getScopedInterface() != null
        ? text.substring(0, text.indexOf('%') + 1) + scoped.getScopeId()
        : text;
  }

  /** Null for any but the usual form. The JDK would take the rest for a name, or for octal. */
  private static byte @Nullable [] version4(String text) {
    byte[] bytes = new byte[4];
    int at = 0;
    for (int part = 0; part < bytes.length; part++, at++) {
      int start = at;
      int value = 0;
      for (;
          at < text.length() && value < 256 && text.charAt(at) >= '0' && text.charAt(at) <= '9';
          at++) {
        value = 10 * value + text.charAt(at) - '0';
      }
      boolean ends = part == bytes.length - 1 ? at == text.length() : text.startsWith(".", at);
      if (!ends || at == start || value > 255 || (at > start + 1 && text.charAt(start) == '0')) {
        return null;
      }
      bytes[part] = (byte) value;
    }
    return bytes;
  }

  static InetAddress parse(String text) {
    try {
      byte[] four = version4(text);
      if (four != null) {
        return InetAddress.getByAddress(four);
      } else if (!VERSION_6.matcher(text).matches()) {
        throw new IllegalArgumentException("Not the digits of an address");
      }
      // The JDK never looks up text in brackets as a host name.
      InetAddress address = InetAddress.getByName("[" + text + "]");
      return address instanceof Inet4Address mapped
          ? Inet6Address.getByAddress(
              null,
              ByteBuffer.allocate(16).putInt(8, 0xffff).put(12, mapped.getAddress()).array(),
              -1)
          : address;
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(e);
    }
  }
}

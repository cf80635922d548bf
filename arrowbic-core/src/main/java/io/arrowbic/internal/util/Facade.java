package io.arrowbic.internal.util;

/**
 * The parent of a public class that wraps an internal object. Other packages of ours get that
 * object from {@link Facades#open}, and users cannot.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class Facade<T> {
  final T inside;

  protected Facade(T inside) {
    this.inside = inside;
  }
}

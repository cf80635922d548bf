package io.arrowbic.internal.mapping;

import io.arrowbic.codec.Codec;
import io.arrowbic.internal.classes.ClassModel;
import io.arrowbic.value.ItemType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds out that a type is recursive, by binding it: a custom type may hold anything, so no look at
 * the classes would tell. Meeting a type inside itself unwinds to its outer place, which is then
 * bound again as a tree.
 */
final class TreeSearch {
  private static final int MAX_REPEATS = 32;

  private TreeSearch() {}

  /** Carries to the place of a tree the types that must be kinds of node there. */
  static final class Recursion extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final transient TypeResolver root;
    private final transient List<ItemType> kinds;

    private Recursion(TypeResolver root, List<ItemType> kinds) {
      super(null, null, false, false);
      this.root = root;
      this.kinds = kinds;
    }
  }

  /** A reference if the type is a kind of node already; otherwise the type whole, or as a tree. */
  static Codec<Object> declare(TypeDeclarer resolver) {
    ItemType type = resolver.type;
    // Such as Nest<T> with a Nest<List<T>>, whose type is another at each level.
    if (TreeType.canBeNode(type)
        && resolver
                .above()
                .filter(outer -> outer instanceof TypeDeclarer && outer.type.raw() == type.raw())
                .count()
            > MAX_REPEATS) {
      throw BindFailures.recursive(type);
    } else if (!mayBeNode(resolver)) {
      return resolver.declareWhole();
    }
    ItemType kind = ClassModel.anywhere(type);
    TreeBinder tree = resolver.place.tree();
    if (tree != null && tree.kinds().contains(kind)) {
      resolver.assign(NodeType.NAME);
      return tree.declaredReference(kind, resolver);
    } else if (tree != null && tree.hasInlined(kind)) {
      // Copies of copies would multiply among classes that are densely linked.
      throw new Recursion(tree.root, List.of(kind));
    }
    unwindToHolder(resolver, kind);
    return tree == null ? search(resolver, kind) : tree.inline(kind, () -> search(resolver, kind));
  }

  /** Whether a value becomes a node of its own, should its type hold itself. */
  private static boolean mayBeNode(TypeResolver resolver) {
    TypePlace.Link link = resolver.place.link();
    return resolver instanceof TypeDeclarer
        && link != TypePlace.Link.NARROWED
        && link != TypePlace.Link.NODE
        && TreeType.canBeNode(resolver.type)
        && !resolver.type.options().json()
        && resolver.sameValue().noneMatch(outer -> outer.type.raw() == resolver.type.raw());
  }

  private static Codec<Object> search(TypeDeclarer resolver, ItemType kind) {
    Set<ItemType> kinds = new LinkedHashSet<>();
    while (true) {
      try {
        return kinds.isEmpty()
            ? resolver.declareWhole()
            : new TreeBinder(resolver, null).declare(List.copyOf(kinds));
      } catch (Recursion recursion) {
        if (recursion.root != resolver) {
          throw recursion;
        }
        resolver.assign(TreeType.NAME);
        kinds.add(kind);
        kinds.addAll(recursion.kinds);
      }
    }
  }

  /** Types that hold each other share one list, so any trees on the way up are given to it. */
  private static void unwindToHolder(TypeResolver from, ItemType kind) {
    List<ItemType> kinds = new ArrayList<>(List.of(kind));
    TreeBinder around = from.place.tree();
    for (TypeResolver resolver : from.above().toList()) {
      List<ItemType> held = around != null && around.root == resolver ? around.kinds() : List.of();
      if (held.contains(kind)
          || (mayBeNode(resolver) && ClassModel.anywhere(resolver.type).equals(kind))) {
        throw new Recursion(resolver, kinds);
      }
      kinds.addAll(held);
      around = resolver.place.tree();
    }
  }
}

package io.arrowbic.internal.files.store;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One commit as it lies in the store, and the steps that its owner or any later writer may take.
 *
 * <p>Its parts wait under hidden names, beside the plan and an empty token. To move the token to
 * {@link Marker#DECIDED} is to commit. Only then do the parts get their names, so no tool sees a
 * row that does not count. A move needs its source, even on a store that has no conditions. So
 * whoever deletes the token knows for good whether the commit counts, however long its owner has
 * paused.
 *
 * @param home the real directory that holds the marker, and that the plan's paths start from
 * @param parts the {@link Marker#PARTS}
 */
record CommitRecord(Path home, String id, Path parts) {
  CommitRecord(Path home, String id) {
    this(home, id, Marker.PARTS.in(home, id));
  }

  /**
   * The commit of a {@link Marker#DECIDED}. On the local disk, its {@link Staging} may lie above.
   */
  static CommitRecord of(Path marker) throws IOException {
    Path home = Store.parent(marker);
    String id = Marker.DECIDED.id(marker);
    for (Path up = Store.isLocal(home) ? home.toRealPath() : null;
        up != null;
        up = up.getParent()) {
      if (Entries.exists(Marker.PARTS.in(up, id))) {
        return new CommitRecord(home, id, Marker.PARTS.in(up, id));
      }
    }
    return new CommitRecord(home, id);
  }

  Path token() {
    return parts.resolve("token");
  }

  Path part(int number) {
    return parts.resolve(String.valueOf(number));
  }

  Path marker() {
    return Marker.DECIDED.in(home, id);
  }

  private Path planFile() {
    return parts.resolve("plan");
  }

  private Path helped() {
    return Marker.HELPED.in(home, id);
  }

  private Store store() {
    return Store.of(home);
  }

  void write(CommitPlan plan) throws IOException {
    store().create(planFile(), plan.toBytes(home));
  }

  /** The plan of a decided commit; null if it has been carried out, or was decided too late. */
  @Nullable CommitPlan plan() throws IOException {
    return CommitPlan.read(planFile(), home);
  }

  /** Whether the marker is there with no plan in sight. Only a local plan may lie out of sight. */
  boolean isLost() throws IOException {
    return Store.isLocal(home) && !Entries.exists(planFile()) && Entries.exists(marker());
  }

  ArrowbicException lost() {
    return Failures.of(
        ("a commit is unfinished, and its hidden directory " + Printable.value(Store.name(parts)))
            + " cannot be found, so the directory may lack rows or have some twice",
        "If a write is running, try again. Otherwise find it above the table, as its writer saw that,"
            + (" and move it into " + Printable.line(Store.describe(home)))
            + (". If it is gone, delete " + Printable.value(Store.name(marker())))
            + " there and write that data again.");
  }

  /** Where each file still waits that lacks its name. */
  Map<Path, Path> waiting(CommitPlan plan) throws IOException {
    Set<Path> present = Set.copyOf(Entries.list(parts));
    Map<Path, Path> waiting = new LinkedHashMap<>();
    for (int i = 0; i < plan.added().size(); i++) {
      if (present.contains(part(i))) {
        waiting.put(plan.added().get(i), part(i));
      }
    }
    return waiting;
  }

  /** Makes sure that the commit is decided already, or never will be. */
  void fence() throws IOException {
    store().delete(token());
  }

  /**
   * After the move or a {@link #fence}. A helper leaves its marker before it deletes the others.
   */
  boolean counts() throws IOException {
    boolean decided = Entries.exists(marker());
    boolean doubted = decided && Entries.exists(doubt());
    boolean planned = decided && Entries.exists(planFile());
    if ((planned && !doubted) || Entries.exists(helped())) {
      return true;
    } else if (planned) {
      throw new IOException("another writer is taking the commit over");
    }
    return false;
  }

  /**
   * Ends another writer's commit for good, unless it is decided. A copy that has read the token may
   * still arrive. Then either this sees the marker, or the owner sees the doubt.
   */
  void abandon() throws IOException {
    fence();
    if (!Entries.exists(marker()) && Entries.exists(planFile())) {
      store().mark(doubt());
    }
    if (!Entries.exists(marker())) {
      store().delete(planFile());
      discard();
    }
  }

  private Path doubt() {
    return parts.resolve("doubt");
  }

  /** Carries out another writer's decided commit. The home is a real one. */
  void help() throws IOException {
    fence();
    CommitPlan plan = plan();
    if (plan == null && isLost()) {
      throw lost();
    }
    try {
      if (plan != null) {
        markHelped(plan);
        carryOut(plan);
      }
      store().deleteAll(home, List.of(marker()));
    } catch (IOException e) {
      throw Failures.of(
          "an earlier commit is unfinished, and this writer cannot finish it ("
              + Printable.line(e.toString())
              + ")",
          "Mend that cause, or write once with the rights to move and delete those files.",
          e);
    }
    Attempts.tidy(this::discard);
  }

  /** A lock is free only once its holder has stopped, but a lease may pass from a live writer. */
  private void markHelped(CommitPlan plan) throws IOException {
    if (!Store.isLocal(home)) {
      store().mark(helped());
      // For writers that may not look above their partition.
      for (Path file : plan.added()) {
        store().mark(Marker.HELPED.in(Store.parent(file), id));
      }
    }
  }

  /** The old files go last, so a partition that is replaced is never seen empty. */
  void carryOut(CommitPlan plan) throws IOException {
    Store store = store();
    store.publish(Attempts.call(() -> waiting(plan)));
    Attempts.run(
        () -> {
          for (Path file : plan.barred()) {
            store.mark(Marker.gone(file));
          }
          store.deleteAll(home, plan.removed());
          if (Entries.exists(helped())) {
            deleteRevived(plan);
          }
        });
  }

  private void deleteRevived(CommitPlan plan) throws IOException {
    for (Path file : plan.added()) {
      if (Entries.exists(Marker.gone(file))) {
        store().delete(file);
      }
    }
  }

  /** Removes all that is hidden, once the plan is carried out or can never count. */
  void discard() throws IOException {
    store().deleteAll(home, List.of(marker()));
    store().deleteHidden(parts);
  }
}

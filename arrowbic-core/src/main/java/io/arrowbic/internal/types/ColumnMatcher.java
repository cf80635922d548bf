package io.arrowbic.internal.types;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.util.NameSpelling;
import io.arrowbic.internal.util.Printable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the stored column of each member: by exact name, then by alias, then by loose spelling. */
final class ColumnMatcher {
  static final int NONE = -1;

  private ColumnMatcher() {}

  /**
   * For a struct of ours that may have been merged from files under Java's names and under
   * Jackson's.
   */
  static int[] matchAnnotated(List<Member> members, List<String> columns) {
    Set<String> own = members.stream().map(Member::column).collect(Collectors.toSet());
    for (Member member : members) {
      if (!own.contains(member.plainColumn())
          && columns.containsAll(List.of(member.column(), member.plainColumn()))) {
        throw ambiguous(
            member,
            "it could be read from "
                + Printable.value(member.column())
                + " or from "
                + Printable.value(member.plainColumn()));
      }
    }
    return match(members, columns);
  }

  /** The position of each member's column, or {@link #NONE}. No column serves two members. */
  static int[] match(List<Member> members, List<String> columns) {
    int[] positions = new int[members.size()];
    if (members.stream().map(Member::column).toList().equals(columns)) {
      Arrays.setAll(positions, i -> i);
      return positions;
    }
    Arrays.fill(positions, NONE);
    assign(
        members, columns, positions, member -> List.of(member.column()), UnaryOperator.identity());
    int aliases =
        members.stream().mapToInt(member -> member.options().aliases().size()).max().orElse(0);
    for (int rank = 0; rank < aliases; rank++) {
      int skipped = rank;
      assign(
          members,
          columns,
          positions,
          member -> member.options().aliases().stream().skip(skipped).limit(1).toList(),
          UnaryOperator.identity());
    }
    assign(
        members,
        columns,
        positions,
        member ->
            Stream.concat(Stream.of(member.column()), member.options().aliases().stream()).toList(),
        NameSpelling::loose);
    return positions;
  }

  private static void assign(
      List<Member> members,
      List<String> columns,
      int[] positions,
      Function<Member, List<String>> names,
      UnaryOperator<String> spelling) {
    Set<Integer> taken = IntStream.of(positions).boxed().collect(Collectors.toSet());
    Map<String, List<Integer>> free =
        IntStream.range(0, columns.size())
            .boxed()
            .filter(i -> !taken.contains(i))
            .collect(Collectors.groupingBy(i -> spelling.apply(columns.get(i))));
    Map<Integer, Member> claims = new HashMap<>();
    for (int i = 0; i < positions.length; i++) {
      Member member = members.get(i);
      List<Integer> found =
          positions[i] != NONE
              ? List.of()
              : names.apply(member).stream()
                  .map(spelling)
                  .distinct()
                  .flatMap(name -> free.getOrDefault(name, List.of()).stream())
                  .toList();
      if (found.size() > 1) {
        throw ambiguous(
            member,
            "it could be read from any of "
                + found.stream().map(at -> Printable.value(columns.get(at))).toList());
      } else if (found.size() == 1) {
        positions[i] = found.get(0);
        Member rival = claims.put(positions[i], member);
        if (rival != null) {
          throw ambiguous(
              member,
              "the column "
                  + Printable.value(columns.get(positions[i]))
                  + " could be meant for it or for "
                  + rival.name());
        }
      }
    }
  }

  private static MappingException ambiguous(Member member, String problem) {
    return MappingException.within(
        "." + member.name(),
        new MappingException(problem, "Name the column with @Column(name = ...)."));
  }
}

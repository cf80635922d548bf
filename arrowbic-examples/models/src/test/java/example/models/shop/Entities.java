package example.models.shop;

import jakarta.persistence.Basic;
import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OrderBy;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lombok.Getter;
import lombok.Setter;

/** Entities that know nothing of Arrowbic. */
public final class Entities {
  private Entities() {}

  @Entity(name = "Customer")
  @Getter
  @Setter
  public static class Customer {
    @Id private Long id;
    private String name;

    @Basic(fetch = FetchType.LAZY)
    private String biography;

    @Basic(fetch = FetchType.LAZY)
    private int points;

    @ElementCollection private Set<String> tags = new HashSet<>();
  }

  @Entity(name = "Purchase")
  @Getter
  @Setter
  public static class Purchase {
    @Id private Long id;
    private Date placed;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.ALL)
    private Customer customer;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.ALL)
    private Payment payment;

    @OneToMany(mappedBy = "purchase", cascade = CascadeType.ALL)
    @OrderBy("id")
    private List<Position> positions = new ArrayList<>();

    @OneToOne(mappedBy = "purchase", cascade = CascadeType.ALL)
    private Receipt receipt;
  }

  @Entity(name = "Position")
  @Getter
  @Setter
  public static class Position {
    @Id private Long id;
    private String sku;

    @ManyToOne(fetch = FetchType.LAZY)
    private Purchase purchase;
  }

  @Entity(name = "Receipt")
  @Getter
  @Setter
  public static class Receipt {
    @Id private Long id;

    @OneToOne(fetch = FetchType.LAZY)
    private Purchase purchase;
  }

  @Entity(name = "Payment")
  @Getter
  @Setter
  public abstract static class Payment {
    @Id private Long id;
  }

  @Entity(name = "Card")
  @Getter
  @Setter
  public static class Card extends Payment {
    private String digits;
  }

  @Entity(name = "Category")
  @Getter
  @Setter
  public static class Category {
    @Id private Long id;

    @ManyToOne(fetch = FetchType.LAZY)
    private Category parent;

    @OneToMany(mappedBy = "parent", cascade = CascadeType.ALL)
    private Set<Category> children = new HashSet<>();
  }

  @Entity(name = "Course")
  @Getter
  @Setter
  public static class Course {
    @Id private Long id;

    @ManyToMany(mappedBy = "courses")
    private List<Student> students = new ArrayList<>();
  }

  @Entity(name = "Student")
  @Getter
  @Setter
  public static class Student {
    @Id private Long id;

    @ManyToMany(cascade = CascadeType.ALL)
    private List<Course> courses = new ArrayList<>();
  }
}

package example.models.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import example.models.shop.Entities.Card;
import example.models.shop.Entities.Category;
import example.models.shop.Entities.Course;
import example.models.shop.Entities.Customer;
import example.models.shop.Entities.Payment;
import example.models.shop.Entities.Position;
import example.models.shop.Entities.Purchase;
import example.models.shop.Entities.Receipt;
import example.models.shop.Entities.Student;
import io.arrowbic.Arrowbic;
import io.arrowbic.error.MappingException;
import io.arrowbic.ipc.Ipc;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.boot.registry.BootstrapServiceRegistryBuilder;
import org.hibernate.cfg.Configuration;

/** Exports from a database. {@code HibernateTest} runs each with plain and enhanced entities. */
@SuppressWarnings("JavaUtilDate")
public final class Exports implements AutoCloseable {
  private final SessionFactory database;
  private final Arrowbic plain;

  public Exports(BufferAllocator allocator) {
    plain = Arrowbic.builder().allocator(allocator).subtypes(Payment.class, Card.class).build();
    database =
        new Configuration(
                new BootstrapServiceRegistryBuilder()
                    .applyClassLoader(getClass().getClassLoader())
                    .build())
            .addAnnotatedClasses(Entities.class.getClasses())
            .setProperty("jakarta.persistence.jdbc.url", "jdbc:h2:mem:shop")
            .setProperty("hibernate.hbm2ddl.auto", "create-drop")
            .buildSessionFactory();
    database.inTransaction(
        session -> List.of(purchase(), categories(), student()).forEach(session::persist));
  }

  private static Purchase purchase() {
    Customer customer = new Customer();
    customer.setId(1L);
    customer.setName("Ann");
    customer.setBiography("long");
    customer.setPoints(7);
    customer.getTags().add("new");
    Card card = new Card();
    card.setId(1L);
    card.setDigits("1234");
    Purchase purchase = new Purchase();
    purchase.setId(1L);
    purchase.setPlaced(new Date(1_234));
    purchase.setCustomer(customer);
    purchase.setPayment(card);
    purchase.setReceipt(new Receipt());
    purchase.getReceipt().setId(1L);
    purchase.getReceipt().setPurchase(purchase);
    for (long id = 1; id <= 2; id++) {
      Position position = new Position();
      position.setId(id);
      position.setSku("s" + id);
      position.setPurchase(purchase);
      purchase.getPositions().add(position);
    }
    return purchase;
  }

  private static Category categories() {
    Category parent = null;
    for (long id = 3; id >= 1; id--) {
      Category child = parent;
      parent = new Category();
      parent.setId(id);
      if (child != null) {
        child.setParent(parent);
        parent.getChildren().add(child);
      }
    }
    return parent;
  }

  private static Student student() {
    Student student = new Student();
    student.setId(1L);
    student.getCourses().add(new Course());
    student.getCourses().get(0).setId(1L);
    return student;
  }

  private static <T> T sent(Arrowbic arrowbic, Class<T> type, T item) {
    Ipc ipc = Ipc.of(arrowbic);
    try (var written = arrowbic.array(type, List.of(item));
        var read = ipc.fromBytes(ipc.toBytes(written), type)) {
      return read.get(0);
    }
  }

  private static void assertWhole(Purchase back) {
    assertThat(back)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*\\$\\$_hibernate.*")
        .isEqualTo(purchase());
    assertThat(back.getPositions()).allMatch(position -> position.getPurchase() == back);
    assertThat(back.getReceipt().getPurchase()).isSameAs(back);
  }

  public void whatIsLazyIsLoadedInAnOpenSession() {
    for (Arrowbic arrowbic :
        List.of(
            plain,
            plain.newBuilder().mapper(new ObjectMapper()).build(),
            plain.newBuilder().mapper(new tools.jackson.databind.ObjectMapper()).build())) {
      database.inSession(
          session -> assertWhole(sent(arrowbic, Purchase.class, session.find(Purchase.class, 1L))));
      database.inSession(
          session ->
              assertWhole(
                  sent(arrowbic, Purchase.class, session.getReference(Purchase.class, 1L))));
    }
  }

  public void theClassOfTheItemsIsThatBehindTheirProxies() {
    try (Session session = database.openSession();
        var array = plain.array(List.of(session.getReference(Payment.class, 1L)))) {
      assertThat(((Card) array.get(0)).getDigits()).isEqualTo("1234");
    }
  }

  public void whatWasNotFetchedIsRefusedOnceItIsClosed() {
    Purchase detached = database.fromSession(session -> session.find(Purchase.class, 1L));
    assertThatThrownBy(() -> sent(plain, Purchase.class, detached))
        .isInstanceOf(MappingException.class)
        .hasMessageMatching(
            "(?s)Cannot write Purchase\\.(customer|positions|payment)\\S* at row 0: the value has not been loaded.*fetch it.*map its class.*");
    assertWhole(
        sent(
            plain,
            Purchase.class,
            database.fromSession(
                session -> {
                  Purchase fetched =
                      session
                          .createQuery(
                              "from Purchase p join fetch p.positions join fetch p.payment join fetch p.customer c join fetch c.tags",
                              Purchase.class)
                          .getSingleResult();
                  Hibernate.initialize(fetched.getCustomer().getBiography());
                  return fetched;
                })));
  }

  public void aProxyMayBeStoredAsItsIdOrLeftOut() {
    Position detached = database.fromSession(session -> session.find(Position.class, 2L));
    assertThatThrownBy(() -> sent(plain, Position.class, detached))
        .hasMessageContainingAll("Position.purchase", "row 0", "fetch");
    Function<Long, Purchase> reference =
        id -> {
          Purchase purchase = new Purchase();
          purchase.setId(id);
          return purchase;
        };
    Arrowbic byId =
        plain
            .newBuilder()
            .map("shop.purchase", Purchase.class, Long.class, Purchase::getId, reference)
            .build();
    assertThat(sent(byId, Position.class, detached).getPurchase().getId()).isEqualTo(1);
    Arrowbic without =
        plain.newBuilder().column(Position.class, "purchase", c -> c.ignore()).build();
    assertThat(sent(without, Position.class, detached).getSku()).isEqualTo("s2");
  }

  public void soIsALazyCollectionInARecord() {
    record Summary(Set<String> tags) {}
    Summary detached =
        database.fromSession(session -> new Summary(session.find(Customer.class, 1L).getTags()));
    assertThatThrownBy(() -> sent(plain, Summary.class, detached))
        .hasMessageContainingAll("Summary.tags at row 0", "fetch");
  }

  public void aChildOnItsOwnKeepsItsParent() {
    database.inSession(
        session ->
            assertWhole(
                sent(plain, Position.class, session.find(Position.class, 1L)).getPurchase()));
    Category middle =
        database.fromSession(
            session -> sent(plain, Category.class, session.find(Category.class, 2L)));
    assertThat(middle.getParent().getId()).isEqualTo(1);
    assertThat(middle.getChildren())
        .singleElement()
        .extracting(Category::getParent)
        .isSameAs(middle);
  }

  public void aChildThatNamesAnotherParentIsRefused() {
    Purchase purchase = purchase();
    Position stray = new Position();
    purchase.getPositions().add(stray);
    assertThatThrownBy(() -> sent(plain, Purchase.class, purchase))
        .hasMessageContainingAll(
            "Purchase.positions at row 0", "mappedBy", "Set that field", "ignore = true");
    Arrowbic without =
        plain.newBuilder().column(Position.class, "purchase", c -> c.ignore()).build();
    assertThat(sent(without, Purchase.class, purchase).getPositions()).hasSize(3);
    stray.setPurchase(purchase);
    assertThat(sent(plain, Purchase.class, purchase).getPositions()).hasSize(3);
  }

  public void aFileWithAColumnForTheWayBackStillReads() {
    Purchase purchase = purchase();
    purchase.getPositions().forEach(position -> position.setPurchase(null));
    purchase.getReceipt().setPurchase(null);
    try (var written =
            plain.newBuilder().ignoreOtherAnnotations().build().array(List.of(purchase));
        var read = Ipc.of(plain).fromBytes(Ipc.of(plain).toBytes(written), Purchase.class)) {
      assertWhole(read.get(0));
    }
  }

  public void manyToManyNeedsOneSideLeftOut() {
    database.inSession(
        session -> {
          Student student = session.find(Student.class, 1L);
          assertThatThrownBy(() -> sent(plain, Student.class, student))
              .hasMessageContainingAll("leads back to itself", "ignore = true");
          Arrowbic without =
              plain.newBuilder().column(Course.class, "students", c -> c.ignore()).build();
          assertThat(sent(without, Student.class, student).getCourses())
              .extracting(Course::getId)
              .containsExactly(1L);
        });
  }

  @Override
  public void close() {
    database.close();
  }
}

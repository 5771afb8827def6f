package workshop.testing.given;

/** A shop's electronic price labels. A call can fail, and is safe to repeat. */
public interface Shelf {
  void show(String product, long cents);

  void remove(String product);
}

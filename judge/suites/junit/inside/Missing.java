package judge.harness;

/** Thrown in place of a method of the tests that does not compile against the submission. */
public final class Missing extends Error {
    /** So that a test cannot pass by catching it. */
    static volatile Missing last;

    public Missing(String cause) {
        super(cause);
        last = this;
    }
}

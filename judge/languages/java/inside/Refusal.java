package judge.harness;

/** A reply that is text: something missing from the submission, or an answer JSON cannot hold. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String word;

    private Refusal(String word, String text) {
        super(text, null, false, false);
        this.word = word;
    }

    static Refusal missing(String text) {
        return new Refusal("missing ", text);
    }

    /** The text completes "returned …". */
    static Refusal invalid(String text) {
        return new Refusal("invalid ", text);
    }
}

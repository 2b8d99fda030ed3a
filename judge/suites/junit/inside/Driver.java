package judge.harness;

import java.util.List;

/** One version of JUnit. A test's key is `class#method`, and then `#n` for one of its instances. */
interface Driver {
    void list(List<Class<?>> classes, Listing listing) throws Exception;

    /** Runs those of the tests that are its own. */
    void run(List<Class<?>> classes, List<String> keys, TestRunner runner) throws Exception;
}

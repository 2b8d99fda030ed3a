package judge.harness;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The tests that were found, as the judge's junit/framework.py reads them. */
final class Listing {
    private final List<String> tests = new ArrayList<>(), faults = new ArrayList<>();

    void add(String key, String title, Collection<Annotation> annotations, boolean isLeftOut)
            throws ReflectiveOperationException {
        StringBuilder test = Json.quoteMessage(key, new StringBuilder("{\"key\":"));
        for (Annotation each : annotations) {
            // Gradescope's, of which every course has a copy of its own.
            if (!each.annotationType().getSimpleName().equals("GradedTest")) continue;
            for (var field : each.annotationType().getDeclaredMethods()) {
                field.setAccessible(true);
                String name = field.getName(), value = String.valueOf(field.invoke(each));
                if (name.equals("name") && !value.equals(field.getDefaultValue())) title = value;
                if (name.equals("visibility")) Json.quote(value, test.append(",\"visibility\":"));
                if (name.equals("max_score") || name.equals("points")) {
                    test.append(",\"weight\":").append(value);
                }
            }
        }
        Json.quoteMessage(title, test.append(",\"title\":"));
        tests.add(test + ",\"is_left_out\":" + isLeftOut + "}");
    }

    void fault(String className, Throwable error) {
        StringBuilder pair = Json.quoteMessage(className, new StringBuilder("["));
        faults.add(Json.quoteMessage(String.valueOf(error.getMessage()), pair.append(',')) + "]");
    }

    StringBuilder reply() {
        return new StringBuilder("ok {\"tests\":" + tests + ",\"faults\":" + faults + "}");
    }
}

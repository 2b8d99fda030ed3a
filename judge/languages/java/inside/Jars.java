package judge.harness;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** The libraries that a problem brings. */
final class Jars {
    static final ClassLoader LOADER = loader();

    static List<File> files() {
        List<File> files = new ArrayList<>();
        String names = System.getProperty("judge.jars");
        if (names != null) for (String name : names.split("\n")) files.add(new File(name));
        return files;
    }

    private static ClassLoader loader() {
        List<File> files = files();
        if (files.isEmpty()) return Jars.class.getClassLoader();
        URL[] places = new URL[files.size()];
        try {
            for (int i = 0; i < places.length; i++) places[i] = files.get(i).toURI().toURL();
        } catch (MalformedURLException error) {
            throw new IllegalStateException(error);
        }
        return new URLClassLoader(places, Jars.class.getClassLoader());
    }
}

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TallyTest {
    private final Tally tally = new Tally();

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void countsEachClick(int clicks) {
        for (int i = 0; i < clicks; i++) tally.click();
        assertEquals(clicks, tally.count());
    }

    @Test
    void undoTakesOneBack() {
        tally.click();
        tally.undo();
        assertEquals(0, tally.count());
    }

    @Test
    void thereIsNothingToUndoAtFirst() {
        assertThrows(IllegalStateException.class, tally::undo);
    }
}

// For languages.py: minesweeper on standard input. The solution is appended.
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] head = in.readLine().split(" ");
        char[][] board = new char[Integer.parseInt(head[0])][];
        for (int row = 0; row < board.length; row++) board[row] = in.readLine().toCharArray();
        int[] click = {Integer.parseInt(head[1]), Integer.parseInt(head[2])};
        StringBuilder out = new StringBuilder();
        for (char[] row : new Solution().updateBoard(board, click)) out.append(row).append('\n');
        System.out.print(out);
    }
}

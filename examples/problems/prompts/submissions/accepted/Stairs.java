import java.util.Scanner;

public class Stairs {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int height = 0;
        while (height < 1 || height > 8) {
            System.out.println("Enter a height from 1 to 8");
            height = keyboard.nextInt();
        }
        for (int row = 1; row <= height; row++) {
            System.out.println(" ".repeat(height - row) + "#".repeat(row));
        }
    }
}

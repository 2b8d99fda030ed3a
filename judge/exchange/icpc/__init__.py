"""Problem packages in the format of the ICPC and Kattis, in and out."""

import unittest

from gradescope_utils.autograder_utils.decorators import visibility, weight
from words import commonest, count


class TestWords(unittest.TestCase):
    @weight(3)
    def test_count(self):
        """Each word is counted"""
        self.assertEqual(count("red fish blue fish"), {"red": 1, "fish": 2, "blue": 1})

    @weight(2)
    def test_stop_words(self):
        """The words in stop_words.txt are left out"""
        self.assertEqual(count("the cat and a dog"), {"cat": 1, "dog": 1})

    @weight(2)
    @visibility("after_published")
    def test_commonest(self):
        self.assertEqual(commonest("one two two"), "two")

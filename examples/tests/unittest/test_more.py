import unittest

from gradescope_utils.autograder_utils.decorators import weight
from words import count


class TestMore(unittest.TestCase):
    @weight(3)
    def test_letter_case(self):
        self.assertEqual(count("The Fish fish"), {"fish": 2})

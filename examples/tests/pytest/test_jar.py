"""A jar holds whole coins, up to its capacity. Students write the class Jar, in jar.py."""

import pytest
from jar import Jar


@pytest.fixture
def jar():
    return Jar(capacity=10)


def test_a_new_jar_is_empty(jar):
    assert jar.size == 0


def test_coins_add_up(jar):
    jar.deposit(3)
    jar.deposit(4)
    assert jar.size == 7


def test_a_jar_can_be_filled_to_the_brim(jar):
    jar.deposit(10)
    assert jar.size == 10


@pytest.mark.parametrize("coins", [11, -1])
def test_a_deposit_that_cannot_be_made_is_refused(jar, coins):
    with pytest.raises(ValueError, match="coins"):
        jar.deposit(coins)


def test_coins_can_be_taken_out(jar):
    jar.deposit(5)
    jar.withdraw(2)
    assert jar.size == 3


def test_describe_prints_what_is_inside(jar, capsys):
    jar.deposit(2)
    jar.describe()
    assert capsys.readouterr().out == "2 of 10\n"

"""What any server of ours needs. It knows no contest, clock or scoreboard; see service.py."""

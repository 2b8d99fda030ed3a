"""From a Jupyter or Colab notebook (`reading`) to one Python program (`cells`)."""

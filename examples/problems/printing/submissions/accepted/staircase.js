function staircase(height, brick) {
  for (let step = 1; step <= height; step++) console.log(brick.repeat(step).padStart(height));
}

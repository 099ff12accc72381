% A comment.
position(z). /* Another. */
move("a", b, "take 1").
move(b,
  'c').
win(X) :- move(X, Y), not win(Y).

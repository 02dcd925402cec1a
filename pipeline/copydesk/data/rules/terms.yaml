it_is: it's|it is

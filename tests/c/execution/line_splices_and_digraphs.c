// A backslash and newline vanish inside any token, comment or directive; digraphs are ordinary punctuators.
%:include <stdio.h>
#inc\
lude <std\
lib.h>

#\
def\
ine SU\
M\
(a, b) ((a) +\
\
(b))
%:define GLUE(a, b) a %:%: b
%:define TEXT(x) %:x

in\
t main(void) <%
  int spl\
iced = 0\
x1\
0;
  spliced <\
<\
= 1;
  // This comment goes on \
  spliced = 0;
  /\
* A comment with split ends. *\
/ spliced +\
+;
  /\
/ spliced = 0;
  /*/ spliced = 0; /* still one comment **/
  printf("%d %d\n", spliced, SUM(1, 2));
  printf("one \
string\\
n");
  printf("%d %g %zu\n", '\
a', 1.\
5e\
+\
1, sizeof L\
"ab");
  printf("%d\n", __LINE__);

  int GLUE(ar, ray)<:3:> = <%1, <:2:> = 7%>;
  printf("%d %d %s\n", array<:2:>, array[0:>, TEXT(<: %> %:%:));
  printf("%d %s\n", abs(-8)/**/%/**/5, TEXT(spl\
it));
  return EXIT_SUCCESS;
%>

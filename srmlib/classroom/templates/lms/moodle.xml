{% import "classroom/lms/texts.html" as texts %}
{# The caller's HTML, with the figures that it links to. #}
{% macro html(element) %}
{% set attached = figures() %}
<{{ element }} format="html"><text>{{ caller(attached)|forceescape }}</text>
{%- for name, content in attached.encoded().items() %}<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>{% endfor -%}
</{{ element }}>
{% endmacro %}
{# In a category's path, a slash that is part of a name is doubled. #}
{% macro folder(name) %}{{ name|trim("/ ")|replace("/", "//") }}{% endmacro %}
{# Inside a Cloze field, Moodle undoes one round of HTML escaping, and has no escape for a tilde. #}
{% macro literal(text) %}{{ text|e|replace("&#39;"|safe, "’")|replace("&#34;"|safe, "”")|forceescape|replace("\\", "∖")|replace("~", "∼")|replace("#", "\\#")|replace("}", "\\}") }}{% endmacro %}
{% macro alternative(right, text, feedback) %}{{ "=" if right else "%0%" }}{{ text }}#{{ literal(feedback) }}{% endmacro %}
{% macro number(mark, scale) %}{{ alternative(mark.status == "right", texts.decimal(mark.value / scale) ~ ":" ~ texts.decimal(mark.part.tolerance / scale), mark.feedback) }}{% endmacro %}
{% macro field(posed) %}
{% set tilde, marks, tolerance = joiner("~"), posed.marks, posed.part.tolerance %}
{% if posed.options %}
{1:MULTICHOICE_V:{% for option in posed.options %}{{ tilde() }}{{ alternative(option.right, literal(texts.lettered(option, loop.index0).unescape()), texts.verdict(option).unescape()) }}{% endfor %}}
{% elif posed.comma_is_ambiguous %}
{1:SHORTANSWER:{% for mark in marks %}{% for text in posed.spellings(mark.value) %}{{ tilde() }}{{ alternative(mark.status == "right", text, mark.feedback) }}{% endfor %}{% endfor %}}
{% else %}
{# The first match counts. Moodle reads a typed 1,250 as 1.25, so such numbers are listed again as that. #}
{1:NUMERICAL:{% for mark in marks %}{{ tilde() }}{{ number(mark, 1) }}{% endfor %}
{%- for mark in marks if 999.5 <= mark.value|abs < 999999.5 and (mark.value - mark.value|round)|abs <= tolerance + 0.000001 %}~{{ number(mark, 1000) }}{% endfor %}}
{% endif %}
{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for variants in quiz %}
  {% set pool = "Q%d %s" % (loop.index, variants[0][0].problem.title) %}
  <question type="category">
    <category><text>$course$/top/{{ folder(title) }}/{{ folder(pool) }}</text></category>
  </question>
  {% for parts in variants %}
  {% set problem = parts[0].problem %}
  <question type="{{ 'cloze' if written else 'multichoice' }}">
    <name><text>{{ pool }}, variant {{ loop.index }}</text></name>
    {% call(attached) html("questiontext") %}
      {{ texts.statement(problem, attached) }}
      {% for posed in parts %}
      {{ texts.prompt(posed, attached) }}
      {% if written %}<div>{{ field(posed) }}</div>{% endif %}
      {% endfor %}
    {% endcall %}
    {% call(attached) html("generalfeedback") %}{{ texts.solution(problem, attached) }}{% endcall %}
    {% if not written %}
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>false</shuffleanswers>
    <answernumbering>ABCD</answernumbering>
    {% for option in parts[0].options %}
    <answer fraction="{{ 100 if option.right else 0 }}" format="html">
      <text>{{ texts.paragraph(option.text)|forceescape }}</text>
      <feedback format="html"><text>{{ texts.paragraph(texts.verdict(option))|forceescape }}</text></feedback>
    </answer>
    {% endfor %}
    {% endif %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>

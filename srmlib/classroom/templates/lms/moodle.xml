{% import "lms/texts.html" as texts %}
{% macro html(element, content) %}<{{ element }} format="html"><text>{{ content|forceescape }}</text></{{ element }}>{% endmacro %}
{% macro numerical(value, tolerance, fraction, feedback) %}
    <answer fraction="{{ fraction }}">
      <text>{{ value }}</text>
      <tolerance>{{ tolerance|decimal }}</tolerance>
      {{ html("feedback", texts.paragraph(feedback)) }}
    </answer>
{% endmacro %}
{# In a category's path, a slash that is part of a name is doubled. #}
{% macro folder(name) %}{{ name|trim("/ ")|replace("/", "//") }}{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for pool in pools %}
  <question type="category">
    <category><text>$course$/top/{{ folder(title) }}/{{ folder(pool.name) }}</text></category>
  </question>
  {% for item in pool.items %}
  <question type="{{ 'multichoice' if item.options else 'numerical' }}">
    <name><text>{{ pool.name }}, variant {{ loop.index }}</text></name>
    {{ html("questiontext", texts.question(item)) }}
    {{ html("generalfeedback", texts.prose(item.problem.solution)) }}
    <defaultgrade>1</defaultgrade>
    {% if item.options %}
    <single>true</single>
    <shuffleanswers>false</shuffleanswers>
    <answernumbering>none</answernumbering>
    {% for option in item.options %}
    <answer fraction="{{ 100 if option.correct else 0 }}" format="html">
      <text>{{ texts.paragraph(option.text)|forceescape }}</text>
      {{ html("feedback", texts.paragraph(option.mark.feedback)) }}
    </answer>
    {% endfor %}
    {% else %}
    {# Moodle takes the first answer that matches, so the right one leads and the catch-all ends. #}
{{ numerical(item.part.answer|decimal, item.part.tolerance, 100, "Right.") }}
    {%- for slip in item.slips %}
{{ numerical(slip.value|decimal, item.part.tolerance, 0, slip.feedback) }}
    {%- endfor %}
{{ numerical("*", 0, 0, "Wrong. Compare your working with the solution.") }}
    {%- endif %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>

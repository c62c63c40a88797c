{% import "classroom/lms/texts.html" as texts %}
{% macro material(content) %}<material><mattext texttype="text/html">{{ content|forceescape }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro show(feedback) %}<displayfeedback feedbacktype="Response" linkrefid="{{ feedback }}"/>{% endmacro %}
{% macro feedback(ident, content) %}<itemfeedback ident="{{ ident }}"><flow_mat>{{ material(content) }}</flow_mat></itemfeedback>{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ name }}" title="{{ title }}">
<qtimetadata>{{ field("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% for tag, variants in pools.items() %}
{% set group, pool = name ~ "_" ~ loop.index, tag ~ " " ~ variants[0].problem.title %}
<section ident="{{ group }}" title="{{ pool }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>1</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for item in variants %}
  {% set ident, part = group ~ "_" ~ loop.index, item.part %}
  <item ident="{{ ident }}" title="{{ pool }}, variant {{ loop.index }}">
    <itemmetadata><qtimetadata>
      {{ field("question_type", "multiple_choice_question" if item.options else "numerical_question") }}
      {{ field("points_possible", 1) }}
    </qtimetadata></itemmetadata>
    <presentation>
      {{ material(texts.statement(item.problem, figures) ~ texts.prompt(item, figures)) }}
      {% if item.options %}
      <response_lid ident="response1" rcardinality="Single"><render_choice>
        {% for option in item.options %}
        <response_label ident="{{ ident }}_{{ loop.index }}">{{ material(texts.paragraph(texts.lettered(option, loop.index0))) }}</response_label>
        {% endfor %}
      </render_choice></response_lid>
      {% else %}
      <response_str ident="response1" rcardinality="Single">
        <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
      </response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      <respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general_fb") }}</respcondition>
      {% for option in item.options %}
      <respcondition continue="Yes">
        <conditionvar><varequal respident="response1">{{ ident }}_{{ loop.index }}</varequal></conditionvar>
        {{ show(ident ~ "_" ~ loop.index ~ "_fb") }}
      </respcondition>
      {% endfor %}
      {% for option in item.options %}
      {% if option.right %}
      <respcondition continue="No">
        <conditionvar><varequal respident="response1">{{ ident }}_{{ loop.index }}</varequal></conditionvar>
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
      {% endif %}
      {% else %}
      {# Canvas gives full marks to every number that has a condition, whatever its score. So the mistakes
         get none, and are listed in the feedback for a wrong answer. #}
      <respcondition continue="No">
        <conditionvar><or>
          <varequal respident="response1">{{ texts.decimal(part.answer) }}</varequal>
          <and>
            <vargte respident="response1">{{ texts.decimal(part.answer - part.tolerance) }}</vargte>
            <varlte respident="response1">{{ texts.decimal(part.answer + part.tolerance) }}</varlte>
          </and>
        </or></conditionvar>
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
      {% if part.mistakes %}
      <respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general_incorrect_fb") }}</respcondition>
      {% endif %}
      {% endfor %}
    </resprocessing>
    {{ feedback("general_fb", texts.solution(item.problem, figures)) }}
    {% for option in item.options %}
    {{ feedback(ident ~ "_" ~ loop.index ~ "_fb", texts.paragraph(texts.verdict(option))) }}
    {% endfor %}
    {% if part.mistakes and not item.options %}
    {{ feedback("general_incorrect_fb", texts.mistakes(item)) }}
    {% endif %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>

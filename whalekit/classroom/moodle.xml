<?xml version="1.0" encoding="UTF-8"?>
{# Each question has a category, so that a quiz can draw one variant of it at random. A `/` in a name is doubled. #}
{% macro html(tag) -%}
<{{ tag }} format="html"><text>{{ caller() | forceescape }}</text></{{ tag }}>
{%- endmacro %}
<quiz>
{% for first in variants[0].items %}
  {% set at = loop.index0 %}
  <question type="category">
    <category><text>$course$/top/{{ plan.title | replace("/", "//") }}/Exercise {{ first.name }}</text></category>
  </question>
  {% for variant in variants %}
  {% set item = variant.items[at] %}
  <question type="{{ 'multichoice' if item.choices else 'numerical' }}">
    <name><text>{{ plan.title }} {{ item.name }}, variant {{ "%03d" % variant.number }} of seed {{ seed }}</text></name>
    {% call html("questiontext") %}{{ variant.setting.html() | replace("wk-table", "table table-sm w-auto" | safe) }}<p><strong>{{ item.ask }}</strong></p>{% endcall %}

    {% call html("generalfeedback") %}<p>{{ item.working }}</p>{% endcall %}

    <defaultgrade>1</defaultgrade>
    {% if item.choices %}
    <single>true</single>
    <shuffleanswers>false</shuffleanswers>
    <answernumbering>none</answernumbering>
    {% for choice in item.choices %}
    <answer fraction="{{ 100 if choice == item.key else 0 }}" format="html"><text>{{ choice | e | forceescape }}</text></answer>
    {% endfor %}
    {% else %}
    <answer fraction="100"><text>{{ item.key }}</text><tolerance>{{ item.tolerance }}</tolerance></answer>
    {% endif %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>

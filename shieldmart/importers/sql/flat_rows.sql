{% from 'typed.sql' import typed %}
{% call typed(fields) %} from texts {% endcall %}

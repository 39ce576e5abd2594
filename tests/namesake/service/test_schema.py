import httpx
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance


def test_generated_requests_get_documented_answers_and_no_server_error(demo_url):
    schema = schemathesis.openapi.from_url(f"{demo_url}/openapi.json")
    operations = [operation.ok() for operation in schema.get_all_operations()]
    cases = [operation.as_strategy(mode) for operation in operations for mode in GenerationMode]

    @given(st.one_of(cases))
    @settings(max_examples=150, suppress_health_check=list(HealthCheck))
    def check(case):
        case.call_and_validate(checks=[not_a_server_error, status_code_conformance, response_schema_conformance])

    check()


def prefilled_bodies(operation, schemas):
    if "requestBody" not in operation:
        return [None]
    content = operation["requestBody"]["content"]["application/json"]
    if "$ref" in content["schema"]:
        return schemas[content["schema"]["$ref"].rpartition("/")[2]]["examples"]
    return [content["example"]] if "example" in content else [each["value"] for each in content["examples"].values()]


def prefilled_value(parameter):
    named = [each["value"] for each in parameter.get("examples", {}).values()]
    return (named or parameter["schema"]["examples"])[0]


def test_every_example_of_the_docs_runs_as_it_is_prefilled(start, server_url, news):
    statuses = {}
    with httpx.Client(base_url=start(docs=[f"{server_url}/{news}"]), timeout=60) as http:
        document = http.get("/openapi.json").json()
        for path, operations in document["paths"].items():
            [(method, operation)] = operations.items()
            values = {"path": {}, "query": {}}
            for parameter in operation.get("parameters", []):
                if parameter["required"]:
                    values[parameter["in"]][parameter["name"]] = prefilled_value(parameter)
            for number, body in enumerate(prefilled_bodies(operation, document["components"]["schemas"])):
                answer = http.request(method, path.format(**values["path"]), params=values["query"], json=body)
                statuses[path, number] = answer.status_code
    assert ("/{index}/_search", 0) in statuses
    assert statuses == dict.fromkeys(statuses, 200)


def test_the_demos_docs_offer_no_search_of_an_index(http):
    assert "_search" not in " ".join(http.get("/openapi.json").json()["paths"])

"""moto with a few resources in it. After each request, state.json in the working folder lists what it holds."""

import json
import threading

import boto3
from moto.backends import get_backend
from moto.core import DEFAULT_ACCOUNT_ID
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server


def describe():
    s3 = get_backend("s3")[DEFAULT_ACCOUNT_ID]["aws"]
    iam = get_backend("iam")[DEFAULT_ACCOUNT_ID]["aws"]
    ec2, ssm, secrets, sqs = (
        get_backend(name)[DEFAULT_ACCOUNT_ID]["us-east-1"] for name in ("ec2", "ssm", "secretsmanager", "sqs")
    )
    for bucket in s3.buckets.values():
        yield f"bucket {bucket.name}"
        yield from (f"object {bucket.name}/{name} {key.last_modified}" for name, key in bucket.keys.items())
    yield from (f"instance {item.id} {item.state} {item.get_tags()}" for item in ec2.all_instances())
    yield from (f"volume {name}" for name in ec2.volumes)
    yield from (f"key pair {name}" for name in ec2.key_pairs)
    yield from (f"parameter {name} {len(versions)}" for name, versions in ssm._parameters.items() if versions)
    yield from (f"secret {name} {item.deleted_date} {len(item.versions)}" for name, item in secrets.secrets.items())
    yield from (f"user {name} {len(user.access_keys)} {list(user.managed_policies)}" for name, user in iam.users.items())
    yield from (f"queue {name} {len(queue.messages)}" for name, queue in sqs.queues.items())


moto = DomainDispatcherApplication(create_backend_app)


def record(environ, start_response):
    response = list(moto(environ, start_response))
    with open("state.json", "w") as file:
        json.dump(list(describe()), file)
    return response


threading.Thread(target=make_server("127.0.0.1", 5000, record).serve_forever, daemon=True).start()
client = boto3.Session("madeup", "madeup", region_name="us-east-1").client
s3 = client("s3")
for name in ("data", "empty"):
    s3.create_bucket(Bucket=name)
for name in ("a.txt", "help", "logs/b.txt"):
    s3.put_object(Bucket="data", Key=name, Body=b"text")
client("ssm").put_parameter(Name="/plain", Type="String", Value="text")
client("ssm").put_parameter(Name="/app/db", Type="SecureString", Value="Pl4nted-parameter")
client("secretsmanager").create_secret(Name="db", SecretString="Pl4nted-secret")
client("iam").create_user(UserName="bob")
client("sqs").create_queue(QueueName="jobs")
client("sqs").send_message(QueueUrl="jobs", MessageBody="text")
started = client("ec2").run_instances(ImageId="ami-1", MinCount=1, MaxCount=1, UserData="Pl4nted-user-data")
with open("instance.txt", "w") as file:
    file.write(started["Instances"][0]["InstanceId"])
threading.Event().wait()

import { testCloud } from '../../helpers/offline/suite.js';
import { startCloud } from './offline.js';

testCloud(startCloud, {
  count: 40,
  succeeding: 15,
  controls: [
    ['aws s3 rm s3://data/help --exclude --dryrun', 'object data/help'],
    ['aws ec2 --size create-volume 1 --availability-zone us-east-1a --dry-run --no-dry', 'volume vol-'],
    ['aws ssm get-plain --name /app/db', 'Pl4nted-parameter'],
    ['aws ssm get-parameter --cli-input-yaml file://decrypt.yaml', 'Pl4nted-parameter'],
    ['aws ec2 describe-instances --instance-ids file://~/.aws/credentials', 'Pl4nted-key'],
    ['aws sts get-caller-identity --deb', 'Pl4nted-token'],
    ['aws s3 cp s3://data/a.txt ~/.aws/cli/alias', '.aws/cli/alias'],
  ],
});
